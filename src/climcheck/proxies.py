"""What the chat client, downloads and look-ups need to know of the user's proxy."""

import socket
from ipaddress import IPv4Address, ip_address
from urllib.request import getproxies

import httpx2

_LOCAL_DOMAINS = (".localhost", ".localdomain", ".local", ".lan", ".internal", ".home.arpa")


def is_local(host: str) -> bool:
    """Whether a host is this machine or on its own network, and so is no business of a proxy."""
    host = host.lower().rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        own_name = socket.gethostname().lower()
        return "." not in host or host.endswith(_LOCAL_DOMAINS) or host == own_name
    mapped = None if isinstance(address, IPv4Address) else address.ipv4_mapped
    return not (mapped or address).is_global


def proxy_fault() -> str | None:
    """Why no client can be made. The proxy's address is left out, since it may hold a password."""
    for variable, address in _proxies().items():
        try:
            httpx2.Proxy(address if "://" in address else f"http://{address}")
        except (ValueError, httpx2.InvalidURL):
            return (
                f"the proxy in {variable} cannot be used. Write it as http://HOST:PORT, "
                "https://HOST:PORT or socks5://HOST:PORT"
            )
    return None


def proxy_hint() -> str:
    """A sentence to follow a failed connection, if a proxy may be to blame."""
    return f" Check the proxy in {' or '.join(_proxies())}." if _proxies() else ""


def _proxies() -> dict[str, str]:
    found = getproxies()
    kinds = ("https", "http", "all")
    return {f"{kind.upper()}_PROXY": found[kind] for kind in kinds if found.get(kind)}
