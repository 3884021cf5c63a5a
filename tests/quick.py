"""`--quick` leaves out the tests that need a model, a browser, the web app or a second Python.

Tests need not say so: one that reaches for a model or starts Python is skipped at that moment.
"""

import signal
import subprocess
import sys
from _thread import interrupt_main
from importlib import import_module
from threading import current_thread, main_thread

import pytest
from hypothesis import settings

SLOW_FIXTURES = {"browser", "llama_url", "serve"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no model, browser or slow test")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out by --quick, though it needs no model")
    if config.getoption("--quick"):
        settings.register_profile("quick", settings.get_profile("seeded"), max_examples=10)
        settings.load_profile("quick")
        config.option.reportchars = "fE"
        config.pluginmanager.register(Quick())


class Quick:
    def __init__(self):
        self.needed, self.in_test = None, False

    def pytest_collection_modifyitems(self, config, items):
        slow = [
            item
            for item in items
            if item.get_closest_marker("slow") or SLOW_FIXTURES & set(item.fixturenames)
        ]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self):
        import_module("climcheck.encoders")  # It turns the runtime's telemetry off.
        start = subprocess.Popen.__init__

        def start_unless_python(process, args, *rest, **named):
            if isinstance(args, list | tuple) and args[0] == sys.executable:
                self.stop("a second Python")
            start(process, args, *rest, **named)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(subprocess.Popen, "__init__", start_unless_python)
            patch.setattr("onnxruntime.InferenceSession", lambda *_, **__: self.stop("a model"))
            # Opening the primer may take seconds before it comes to the model that embeds it.
            primer = property(lambda _: self.stop("a model"))
            patch.setattr("climcheck.library.library.Library.primer", primer)
            return (yield)

    def stop(self, needed):
        first, self.needed = self.needed is None, f"needs {needed}"
        if current_thread() is main_thread():
            pytest.skip(self.needed)
        if first and self.in_test:
            interrupt_main()  # The test may be waiting for what this thread will never do.
        raise RuntimeError(f"--quick does not allow {needed}.")

    def interrupted(self, *details):
        if not self.needed:
            raise KeyboardInterrupt
        if self.in_test:
            pytest.skip(self.needed)

    def pytest_runtest_logstart(self):
        self.needed = None
        signal.signal(signal.SIGINT, self.interrupted)

    @pytest.hookimpl(wrapper=True)
    def pytest_pyfunc_call(self):
        self.in_test = True
        try:
            return (yield)
        finally:
            self.in_test = False

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item):
        report = yield
        if report.failed and self.needed:
            report.outcome, report.longrepr = "skipped", (*item.location[:2], self.needed)
        return report
