"""`climcheck mcp` in a process of its own, driven over stdio by the SDK's client."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest
from anyio.from_thread import start_blocking_portal
from chat_server import chat_server  # noqa: F401
from mcp import Client, MCPError, StdioServerParameters, stdio_client
from serving import until

from climcheck.answering.answer import Answer
from climcheck.auditing.audit import Audit
from climcheck.mcp.replies import for_reading
from climcheck.mcp.worker import MOST_WAITING
from climcheck.records import Check, Evidence
from climcheck.reviewing.review import Review

pytestmark = pytest.mark.slow

CLAIM = "Sea level is rising."
# The real program, with a library that prints, and a line for each model that is loaded.
# A claim in centimetres keeps a model busy for ever, unless it is cancelled.
NOISY = """
import os, sys
from climcheck.cli import main
from climcheck.desk.desk import Desk
from mcp.server import Server

def start_over(desk, real=Desk.start_over):
    real(desk)
    if type(desk) is not Desk:
        from climcheck.encoders.runtime import Runner
        load = Runner.__init__
        def noisy(runner, model, *rest):
            print("Loading", model.name)
            os.write(1, b"Noise from C\\n")
            load(runner, model, *rest)
        Runner.__init__ = noisy
        from climcheck.debate.checker import Checker
        def check(checker, claim, *rest, real=Checker.check, **named):
            while "centimetres" in claim:
                desk.encoders.embed([claim])
            return real(checker, claim, *rest, **named)
        Checker.check = check

def initialized(server, real=Server.create_initialization_options):
    print("Heavy at the start:", sorted({"numpy", "onnxruntime", "sqlalchemy"} & set(sys.modules)))
    return real(server)

Desk.start_over, Server.create_initialization_options = start_over, initialized
main()
"""


class Assistant:
    """A client that blocks. It checks each result against the tool's output schema."""

    def __init__(self, portal, client, log, strays):
        self.portal, self.client, self.log, self.strays = portal, client, log, strays
        self.progress = []

    def start(self, name, **arguments):
        async def note(number, total, message):
            progress.append((number, message))

        self.progress = progress = []
        call = partial(self.client.call_tool, name, arguments, progress_callback=note)
        return self.portal.start_task_soon(call)

    def get(self, name, **arguments):
        result = self.start(name, **arguments).result(300)
        assert not result.is_error, result.content
        assert result.content[0].text == for_reading(result.structured_content)
        return result.structured_content

    def has_heard(self, words):
        return any(words in message for _, message in self.progress)

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}


@contextmanager
def assistant_of(folder, *flags, mode, program=("-m", "climcheck"), **variables):
    async def on_message(message):
        if isinstance(message, Exception):  # A line of stdout that is not of the protocol.
            strays.append(message)

    server = StdioServerParameters(
        command=sys.executable,
        args=[*program, "mcp", *flags],
        env=os.environ | {"CLIMCHECK_HOME": str(folder / "home")} | variables,
        cwd=folder,
    )
    strays, log = [], folder / "log"
    with log.open("w") as errors, start_blocking_portal() as portal:
        client = Client(stdio_client(server, errors), mode=mode, message_handler=on_message)
        with portal.wrap_async_context_manager(client):
            yield Assistant(portal, client, log, strays)


@pytest.fixture(scope="module")
def outside():
    """Stands in for every registry, and knows no work. It answers only while `is_open`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            server.is_open.wait(300)
            with suppress(ConnectionError):
                self.send_error(404)

        do_POST = do_GET

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        server.is_open = Event()
        server.is_open.set()
        names = ("OPENALEX", "CROSSREF", "DATACITE", "DOI", "ARCHIVE")
        server.variables = {f"CLIMCHECK_{name}_URL": server.url for name in names}
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def assistant(tmp_path_factory, outside):
    """Its user's settings would send claims out, but the server's command does not."""
    folder = tmp_path_factory.mktemp("assistant")
    (folder / "home").mkdir()
    settings = f'online = true\nmodel = "big"\nbase_url = "{outside.url}"'
    (folder / "home/settings.toml").write_text(settings)
    how = {"mode": "legacy", "program": ("-c", NOISY)}
    with assistant_of(folder, "--offline", **how, **outside.variables) as started:
        yield started


def cited(outside):
    return (
        "Seas are rising [1].\n\n## References\n\n"
        "[1] Nobody, A. (2020). Musings on imaginary coastlines. Journal of Tides, 3, 1-9.\n\n"
        f"![A tide gauge]({outside.url}/gauge.png)"
    )


def test_the_tools_are_described_before_any_model_is_loaded(assistant):
    tools = assistant.tools()
    assert list(tools) == ["check", "review", "audit", "ask", "search"]
    assert tools["check"].input_schema["required"] == ["claim"]
    for name, tool in tools.items():
        assert "Use it" in tool.description
        assert "left_out" in tool.output_schema["properties"]
        assert tool.annotations.read_only_hint is (name != "check")  # It adds to the history.
        assert tool.annotations.open_world_hint is False
    assert "Loading" not in assistant.log.read_text()
    assert "Heavy at the start: []" in assistant.log.read_text()


def test_each_tool_gives_its_record_and_nothing_leaves(assistant, outside):
    outside.asked.clear()
    reply = assistant.get("check", claim=CLAIM, as_of="2024-05-01")
    check = Check.model_validate(reply)
    assert reply == check.model_dump(mode="json") | {"left_out": ["The debate (rounds)."]}
    assert (check.verdict.at_level(3), str(check.as_of)) == ("high", "2024-05-01")
    assert check.evidence and check.key

    review = Review.model_validate(assistant.get("review", text=f"Good morning. {CLAIM}"))
    assert [(each.original, each.verdict) for each in review.claims] == [(CLAIM, check.verdict)]

    answer = Answer.model_validate(assistant.get("ask", question="Why is the sea rising?"))
    assert answer.answered and "[1]" in answer.answer

    found = assistant.get("search", query="sea level", limit=2, corpora=None)
    assert [Evidence.model_validate(each).corpus for each in found["result"]] == ["primer"] * 2
    assert found["standings"] == {"primer": "assessment"}

    audit = Audit.model_validate(assistant.get("audit", text=cited(outside)))
    assert [each.status for each in (*audit.references, *audit.images)] == ["unverifiable"] * 2
    assert "--offline" in audit.warnings[-1]
    assert outside.asked == []


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("check", {}, "claim: Field required"),
        ("check", {"claim": " "}, "The claim is empty"),
        ("check", {"claim": 3}, "claim: Input should be a valid string"),
        ("check", {"claim": "warm " * 1000}, "the limit is 2,000"),
        ("check", {"claim": CLAIM, "as_of": "soon"}, "YYYY-MM-DD"),
        ("check", {"claim": CLAIM, "online": True}, "online: There is no such argument"),
        ("check", {"claim": CLAIM, "corpora": "primer"}, "corpora: Input should be a list"),
        ("check", {"claim": "report.pdf"}, "no file is opened"),
        ("check", {"claim": CLAIM, "corpora": ["x" * 9000]}, "There is no corpus"),
        ("review", {"text": "warm " * 30_000}, "at most 100000"),
        ("review", {"text": ""}, "has no words"),
        ("review", {"text": "draft.md"}, "no file is opened"),
        ("review", {"text": "http://127.0.0.1:9/post"}, "no page is fetched"),
        ("audit", {"text": "/My Files/draft.md"}, "no file is opened"),
        ("audit", {"text": '{"broken'}, "not one valid JSON"),
        ("ask", {"question": ""}, "empty"),
        ("search", {"query": "sea", "limit": 500}, "limit: Input should be less than"),
    ],
)
def test_bad_input_is_a_short_tool_error_that_names_the_cause(assistant, name, arguments, cause):
    result = assistant.start(name, **arguments).result(300)
    assert result.is_error
    assert cause in result.content[0].text and len(result.content[0].text) <= 1000


def test_an_unknown_tool_is_an_error_of_the_protocol(assistant):
    with pytest.raises(MCPError, match="The tools are: check"):
        assistant.start("delete").result(300)


def test_a_name_that_could_be_words_is_read_as_words(assistant):
    (assistant.log.parent / "my draft.md").write_text("Glaciers are growing.")
    assert "Glaciers" not in str(assistant.get("audit", text="my draft.md"))


def test_cancelling_stops_the_work_and_the_calls_that_waited_are_served(assistant):
    running = assistant.start("review", text="Sea level has risen by 20 centimetres.")
    until(lambda: assistant.has_heard("Checking claims"))
    numbers = [number for number, _ in assistant.progress]
    assert numbers == sorted(set(numbers))

    waiting = assistant.start("search", query="ice", limit=1)
    until(lambda: assistant.has_heard("Waiting for an earlier call"))
    running.cancel()
    assert not waiting.result(300).is_error
    assert assistant.get("check", claim=CLAIM)["credibility"] == "very_high"


def test_models_load_once_and_what_libraries_print_goes_to_stderr(assistant):
    for _ in range(2):
        assistant.get("search", query="ice", limit=1)
    log = assistant.log.read_text()
    loaded = [line for line in log.splitlines() if line.startswith("Loading")]
    assert loaded and len(loaded) == len(set(loaded))
    assert "Noise from C" in log and "Traceback" not in log
    assert assistant.strays == []


def test_what_the_command_allows_is_used(tmp_path, outside, chat_server):  # noqa: F811
    """This client speaks the newest protocol, which has no handshake."""
    answered = Event()
    chat_server.script = lambda request: answered.wait(60) and "Not JSON, so it is asked again."
    flags = ("--no-history", "--model", "big", "--base-url", chat_server.url)
    with assistant_of(tmp_path, *flags, mode="auto", **outside.variables) as assistant:
        hints = {name: tool.annotations for name, tool in assistant.tools().items()}
        assert hints["check"].read_only_hint and hints["audit"].open_world_hint
        assert not hints["search"].open_world_hint

        outside.asked.clear()
        assistant.get("audit", text=cited(outside), offline=True)
        assert outside.asked == []
        audit = assistant.get("audit", text=cited(outside))
        assert any("imaginary" in path for path in outside.asked)
        assert "/gauge.png" not in outside.asked  # Private addresses stay closed.
        assert not audit["warnings"]

        running = assistant.start("review", text=CLAIM)
        until(lambda: chat_server.requests)
        # More calls than the SDK has threads, and one more than may wait.
        waiting = [assistant.start("search", query="") for _ in range(MOST_WAITING + 1)]
        (refused,) = until(lambda: [each for each in waiting if each.done()])
        assert "calls are waiting" in refused.result().content[0].text
        waiting.remove(refused)
        running.cancel()
        assistant.tools()  # By its answer, the server has read the cancellation.
        answered.set()
        assert {each.result(300).content[0].text for each in waiting} == {"The query is empty."}
        assert len(chat_server.requests) == 1


@contextmanager
def bare_server(**variables):
    """For what the SDK's client never sends. It gives the process, and a way to write to it."""

    def send(method, number=None, **params):
        message = {"jsonrpc": "2.0", "method": method, "params": params}
        print(json.dumps(message | ({"id": number} if number else {})), file=server.stdin)

    command = [sys.executable, "-m", "climcheck", "mcp"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        command, env=os.environ | variables, text=True, bufsize=1, **pipes
    ) as server:
        try:
            client = {"name": "test", "version": "1"}
            send("initialize", 1, protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
            assert "never invents" in json.loads(server.stdout.readline())["result"]["instructions"]
            send("notifications/initialized")
            yield server, send
        finally:
            server.kill()


def test_it_outlives_broken_messages_and_ends_with_stdin_in_mid_call(outside):
    outside.asked.clear()
    outside.is_open.clear()
    with bare_server(**outside.variables) as (server, send):
        print("Not JSON\n\n[]", file=server.stdin)
        send("tools/call", 2, name="check", arguments="words")
        assert json.loads(server.stdout.readline())["error"]["code"] == -32602
        send("tools/call", 3, name="audit", arguments={"text": cited(outside)})
        until(lambda: outside.asked)
        _, errors = server.communicate(timeout=60)
        outside.is_open.set()
        assert server.returncode == 0 and "Traceback" not in errors
