"""Keeps feeds and redirects from steering requests into a private network."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from podmill.errors import InvalidValue
from podmill.net.address import ascii_host
from podmill.net.errors import HostNotFound, PrivateAddress

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Older patch releases of Python take most of this range for public.
_PROTOCOL_ASSIGNMENTS = IPv4Network("192.0.0.0/24")


def is_public(address: str) -> bool:
    ip = _unwrap(address)
    if isinstance(ip, IPv6Address):
        return ip.is_global and ip in _GLOBAL_UNICAST
    return ip.is_global and not ip.is_multicast and ip not in _PROTOCOL_ASSIGNMENTS


def _unwrap(address: str) -> IPv4Address | IPv6Address:
    """An IPv6 address that only carries an IPv4 address is judged as that one."""
    ip = ip_address(address)
    if isinstance(ip, IPv4Address):
        return ip
    return IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour or ip


def resolve(host: str) -> list[str]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except OSError as error:
        raise HostNotFound(f"The host {host} was not found: {error.strerror}.") from error
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


class AddressGuard:
    """Admits public addresses, and the user's allow list. A bad entry raises `InvalidValue`."""

    def __init__(self, allowed_hosts: Iterable[str]) -> None:
        self._names: set[str] = set()
        self._networks: list[IPv4Network | IPv6Network] = []
        for entry in allowed_hosts:
            try:
                self._networks.append(ip_network(entry.strip("[] "), strict=False))
            except ValueError:
                self._names.add(_allowed_name(entry))

    def allows_name(self, host: str) -> bool:
        return host.rstrip(".") in self._names

    def resolve(self, host: str) -> list[str]:
        """The addresses of `host` that may be reached. Raises `PrivateAddress` if none may."""
        admitted = list(filter(self._admits, resolve(host)))
        if not admitted:
            raise PrivateAddress(
                f"Refused to follow a link to {host}, which is not a public address. "
                f"If you trust it, add --allow-host {host}."
            )
        return admitted

    def _admits(self, address: str) -> bool:
        return is_public(address) or any(_unwrap(address) in net for net in self._networks)


def _allowed_name(entry: str) -> str:
    try:
        if ":" not in entry:
            return ascii_host(entry.strip()).rstrip(".")
    except ValueError:
        pass
    raise InvalidValue(
        f"{entry!r} cannot be allowed: give a host name, an IP address or a range such as "
        "192.168.1.0/24, with no scheme or port."
    )
