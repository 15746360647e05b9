"""The headers that every reply has unless it sets its own, and compression."""

from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import DEFAULT_EXCLUDED_CONTENT_TYPES, GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from podmill.urls import LISTEN

_FOR_ALL = {"X-Content-Type-Options": "nosniff", "X-Robots-Tag": "noindex"}
_FOR_APPS = _FOR_ALL | {
    "Cache-Control": "private, no-cache",
    # Players in web pages need this to read a transcript. The key in the address is the only login.
    "Access-Control-Allow-Origin": "*",
}
_FOR_BROWSERS = _FOR_ALL | {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    # Under no-referrer a browser may also blank the Origin header, which the guard reads.
    "Referrer-Policy": "same-origin",
    "X-Frame-Options": "DENY",
}
# A publisher's audio is relayed under the last of these when its own type is not to be trusted.
_UNCOMPRESSED = (*DEFAULT_EXCLUDED_CONTENT_TYPES, "application/octet-stream")


class DefaultHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._compressing = GZipMiddleware(
            app, compresslevel=6, exclude_content_types=_UNCOMPRESSED
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_for_apps = scope.get("path", "").startswith(f"{LISTEN}/")

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in (_FOR_APPS if is_for_apps else _FOR_BROWSERS).items():
                    headers.setdefault(name, value)
            await send(message)

        # Published feeds are compressed ahead.
        await (self._app if is_for_apps else self._compressing)(scope, receive, with_headers)
