"""The cookies of one chain of redirects. Some hosts set one, and redirect until it comes back."""

from collections import defaultdict
from collections.abc import Iterable
from email.message import Message
from http.cookiejar import CookieJar, DefaultCookiePolicy
from io import BytesIO
from typing import Any
from urllib.request import Request
from urllib.response import addinfourl

from podmill.net.address import Address

# A cookie that names no domain stays with its exact host, and none may name one like co.uk.
_POLICY = DefaultCookiePolicy(
    strict_domain=True, strict_ns_domain=DefaultCookiePolicy.DomainStrictNonDomain
)


class Cookies:
    def __init__(self) -> None:
        self._jars = defaultdict[int, CookieJar](lambda: CookieJar(_POLICY))

    def take(self, address: Address, set_cookies: Iterable[str]) -> None:
        headers = Message()
        for line in set_cookies:
            headers["Set-Cookie"] = line
        response: Any = addinfourl(BytesIO(), headers, address.url)
        with response:
            self._jar(address).extract_cookies(response, Request(address.url))

    def header_for(self, address: Address) -> str | None:
        request = Request(address.url)
        self._jar(address).add_cookie_header(request)
        return request.get_header("Cookie")

    def _jar(self, address: Address) -> CookieJar:
        """Browsers ignore ports, but on a home server each port is another service."""
        port = address.origin.port
        return self._jars[80 if port == 443 else port]
