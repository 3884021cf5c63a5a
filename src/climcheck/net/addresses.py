"""Which addresses a link from a stranger may lead to."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

# Cloud hosts hand out credentials here. Most others use a link-local address.
_METADATA = frozenset(
    map(ip_address, ("168.63.129.16", "100.100.100.200", "192.0.0.192", "fd00:ec2::254"))
)
_ENDS_IN_IPV4 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))


def is_allowed(address: str, allow_private: bool) -> bool:
    """Link-local and cloud metadata addresses are refused even where private ones are allowed."""
    ip = _unwrapped(ip_address(address.partition("%")[0]))
    if ip in _METADATA or ip.is_link_local or ip.is_multicast:
        return False
    is_site_local = isinstance(ip, IPv6Address) and ip.is_site_local
    return allow_private or (ip.is_global and not ip.is_reserved and not is_site_local)


def _unwrapped(ip: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 address stands for."""
    if isinstance(ip, IPv4Address):
        return ip
    if any(ip in network for network in _ENDS_IN_IPV4):
        return IPv4Address(ip.packed[-4:])
    return ip.sixtofour or ip
