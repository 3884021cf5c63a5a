from net.loopback import http, site, waits  # noqa: F401
