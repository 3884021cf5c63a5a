"""Who can reach the server, and what follows from that."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from climcheck.errors import InputError
from climcheck.settings import base_address


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _host_name(host_header: str) -> str:
    try:
        parts = urlsplit(f"//{host_header}")
    except ValueError:
        return ""
    return (parts.hostname or "") if parts.netloc == host_header and not parts.username else ""


@dataclass(frozen=True)
class Exposure:
    """`public_url` is the address that people type, where a proxy stands in front."""

    host: str = "127.0.0.1"
    public_url: str | None = None

    @classmethod
    def parse(cls, host: str, public_url: str | None) -> "Exposure":
        if public_url is None:
            return cls(host)
        try:
            origin = base_address(public_url)
        except ValueError:
            origin = None
        if origin is None or urlsplit(origin).path:
            raise InputError(
                "--public-url must be an address with no path, such as https://check.example.org."
            )
        return cls(host, origin)

    @property
    def needs_login(self) -> bool:
        return self.public_url is not None or not is_loopback(self.host)

    @property
    def secure_cookies(self) -> bool:
        return self.needs_login and not (self.public_url or "").startswith("http://")

    def accepts_host(self, host_header: str) -> bool:
        """A foreign name that resolves to this machine would let its site read our replies."""
        name = _host_name(host_header)
        if self.public_url:
            return is_loopback(name) or name in (urlsplit(self.public_url).hostname, self.host)
        return is_loopback(name) or (self.needs_login and bool(name))

    def accepts_origin(self, origin: str, host_header: str) -> bool:
        own = (self.public_url, f"http://{host_header}", f"https://{host_header}")
        return origin.lower() in (each.lower() for each in own if each)
