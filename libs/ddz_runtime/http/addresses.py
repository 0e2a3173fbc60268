"""Whom a limit counts."""

from ipaddress import ip_address, ip_network


def counted_address(host: str) -> str:
    """One IPv6 subscriber has a whole /64 to pick from."""
    try:
        address = ip_address(host)
    except ValueError:
        return "unknown"
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
