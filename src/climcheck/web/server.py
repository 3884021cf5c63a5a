"""Runs the site until it is stopped."""

import gc
import socket
from threading import Thread

import uvicorn
from filelock import FileLock, Timeout

from climcheck.encoders.models import EMBEDDER, ENTAILMENT, RERANKER
from climcheck.errors import ClimcheckError, InputError
from climcheck.language.english import is_english
from climcheck.progress import log
from climcheck.settings import EMBEDDED, Settings
from climcheck.web.app import create_app
from climcheck.web.exposure import Exposure
from climcheck.web.site import Site

STOP_SECONDS = 3
BACKLOG = 512


def run_server(settings: Settings, exposure: Exposure, port: int) -> None:
    app = create_app(settings, exposure)
    app.url_path_for("health")  # Routes are built on first use, which would stall a request.
    site: Site = app.state.site
    if settings.model not in (None, EMBEDDED):
        site.desk.chat.seat("advocate")  # A missing key is better told now than at the first claim.
    if exposure.needs_login and not site.accounts.users():
        raise InputError(
            "Beyond this computer the server needs accounts, and there are none. "
            "Make one with: climcheck user add NAME --admin"
        )
    try:  # A second server would take the first one's running jobs for lost.
        held = FileLock(settings.home / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise ClimcheckError(f"Another server is using {settings.home}.") from None
    with held, _listener(exposure.host, port) as listener:
        host = f"[{exposure.host}]" if ":" in exposure.host else exposure.host
        log.info("Serving at http://%s:%d. Stop with Ctrl-C.", host, listener.getsockname()[1])
        Thread(target=_load_models, args=[site], daemon=True).start()
        config = uvicorn.Config(
            app,
            log_level="warning",
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=STOP_SECONDS,
        )
        uvicorn.Server(config).run([listener])


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InputError(f"Cannot listen on {host}, port {port}: {cause}.") from None


def _load_models(site: Site) -> None:
    is_english("Load")  # Loading the identifier later would hold up every request.
    try:
        for model in (EMBEDDER, RERANKER, ENTAILMENT):
            site.desk.encoders.load(model)
    except ClimcheckError as error:
        log.warning("The models are not ready, and each job will try again. %s", error)
    gc.freeze()  # So would each full collection over all that has been imported.
