"""Where a request really comes from. Only a proxy that the operator has named is believed about that."""

from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from starlette.types import Scope

Address = IPv4Address | IPv6Address
MOST_HOPS = 20
_SCHEMES = {"http": {"http": "http", "https": "https"}, "websocket": {"http": "ws", "https": "wss"}}


class Proxies:
    def __init__(self, networks: str = "") -> None:
        try:
            self._networks = [ip_network(network, strict=False) for network in networks.replace(",", " ").split()]
        except ValueError as error:
            raise SystemExit(f"FAIRTABLE_PROXIES lists networks such as 10.0.0.0/8, but {error}") from None

    def client_address(self, scope: Scope) -> str:
        """Corrects the scheme, and gives the address by which the sender is counted."""
        if (sender := _read(scope["client"][0]) if scope.get("client") else None) is None:
            return ""
        if self._trusts(sender):
            if (said := _values(scope, b"x-forwarded-proto")) and said[-1].lower() in _SCHEMES[scope["type"]]:
                scope["scheme"] = _SCHEMES[scope["type"]][said[-1].lower()]
            # Each proxy adds on the right. Whatever is left of the first untrusted address may be forged.
            for text in reversed(_values(scope, b"x-forwarded-for")[-MOST_HOPS:]):
                if (hop := _read(text[:64])) is None:
                    break
                if not self._trusts(sender := hop):
                    break
        return _counted_as(sender)

    def _trusts(self, address: Address) -> bool:
        return any(address in network for network in self._networks)


def _values(scope: Scope, header: bytes) -> list[str]:
    lines = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [value.strip() for line in lines for value in line.split(",")]


@lru_cache(4096)
def _read(text: str) -> Address | None:
    """Some proxies add the port."""
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


@lru_cache(4096)
def _counted_as(address: Address) -> str:
    """One IPv6 subscriber has a whole /64 to pick addresses from."""
    return str(address) if address.version == 4 else f"{IPv6Address(int(address) >> 64 << 64)}/64"
