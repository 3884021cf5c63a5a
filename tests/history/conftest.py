from net.loopback import site  # noqa: F401
