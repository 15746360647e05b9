"""How apps log in to the sync routes: by Basic auth with an app password, or by its cookie."""

import base64

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import Message, Send

from podmill.library import Library
from podmill.library.sync.passwords import App

COOKIE = "sessionid"
CHALLENGE = {"WWW-Authenticate": 'Basic realm="Podmill sync"'}
NEXTCLOUD_LOGIN = "/index.php/login/v2"
NEXTCLOUD_POLL = f"{NEXTCLOUD_LOGIN}/poll"


def is_sync_path(path: str) -> bool:
    return path.startswith(("/api/2/", "/index.php/", "/subscriptions/"))


async def admit_app(request: Request, library: Library) -> App | None:
    username, password = _basic_auth(request) or (None, request.cookies.get(COOKIE))
    app = await run_in_threadpool(library.app_passwords.admit, password) if password else None
    return app if app and (username is None or app.has_username(username)) else None


def with_cookie(request: Request, send: Send) -> Send:
    """Answer a password with its cookie, on any route.

    gPodder never calls the login route, and gives its password only three times in all. The cookie
    is the app password itself, so there is no session to store, and revoking ends both at once.
    """
    if not (login := _basic_auth(request)):
        return send
    carrier, is_https = Response(), request.url.scheme == "https"
    carrier.set_cookie(COOKIE, login[1].strip(), secure=is_https, httponly=True, samesite="strict")

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).setdefault("Set-Cookie", carrier.headers["Set-Cookie"])
        await send(message)

    return sending


def _basic_auth(request: Request) -> tuple[str, str] | None:
    scheme, _, encoded = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "basic":
        return None
    try:
        username, _, password = base64.b64decode(encoded).decode().partition(":")
    except ValueError:
        return None
    return username, password
