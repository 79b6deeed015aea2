"""Who may use the service."""

import hashlib
import hmac
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from flask import Request

from qa_rte.errors import InputError
from qa_rte.web.failures import Failure


class Access:
    """Without a key only this machine is served, unless `is_open`."""

    def __init__(self, api_key: str | None, is_open: bool, hosts: Iterable[str]) -> None:
        if api_key is not None and not (api_key.isascii() and api_key.isprintable() and api_key.strip()):
            raise InputError("the API key must be printable ASCII, since it travels in a header", "api_key")
        if api_key and is_open:
            raise InputError("an API key is set, and also turned off; choose one", "api_key")
        self._key = _digest(api_key.strip()) if api_key else None
        self._is_open = is_open
        self._hosts = {_host_name(host) for host in hosts}

    @property
    def needs_key(self) -> bool:
        return self._key is not None

    def check_origin(self, request: Request) -> None:
        """Refuse other machines, and pages of other sites that reach for this server through a browser."""
        # A Unix socket has no address.
        peer = _address(request.remote_addr or "")
        if not (self._key or self._is_open or peer is None or peer.is_loopback):
            raise Failure(403, "this server has no API key, so it serves only its own machine")
        if not self._knows_host(request.headers.get("Host", "localhost")):
            raise Failure(
                403, "the Host header is not a name of this server; allow it with --allow-host", "Host"
            )
        if request.method == "POST" and not self._key and _is_cross_site(request):
            raise Failure(403, "pages of other sites may not call this server", "Origin")

    def check_key(self, request: Request) -> None:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        # Digests are compared, so that not even the key's length shows in the time taken.
        if self._key and not (
            hmac.compare_digest(_digest(token.strip()), self._key) and scheme.lower() == "bearer"
        ):
            message = "the API key is missing or wrong; send it as `Authorization: Bearer KEY`"
            raise Failure(401, message, "Authorization", {"WWW-Authenticate": "Bearer"})

    def _knows_host(self, host: str) -> bool:
        """A hostile site can point its own name at this server, but it has no key and is no address."""
        name = _host_name(host)
        if is_loopback(name) or name in self._hosts or "*" in self._hosts or (self._key and not self._hosts):
            return True
        return bool(self._key or self._is_open) and _address(name) is not None


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def _is_cross_site(request: Request) -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("Origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("Host")


def _host_name(host: str) -> str:
    try:
        parts = urlsplit(host if "://" in host else f"//{host}")
    except ValueError:
        return host
    return host if "@" in host else (parts.hostname or host).removesuffix(".")


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()
