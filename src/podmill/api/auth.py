"""Logging in and out, the password, and API tokens."""

from contextlib import AbstractContextManager
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from podmill.api.context import RowId, Server, TheLibrary, TheServer, either
from podmill.api.guard import SESSION_COOKIE
from podmill.library.accounts.access import (
    MAX_PASSWORD_LENGTH,
    MIN_PASSWORD_LENGTH,
    IssuedToken,
    Token,
)
from podmill.library.accounts.listeners import MAX_NAME_LENGTH
from podmill.validation import Between, Input, Model

router = APIRouter(prefix="/auth", tags=["Access"])

Secret = Annotated[str, Field(max_length=MAX_PASSWORD_LENGTH)]
_COOKIE_LIFE_S = 400 * 24 * 3600  # The most that browsers allow. The server ends idle sessions.


class AuthStatus(Model):
    authenticated: bool
    password_set: bool


class LoginNeeds(AuthStatus):
    several_listeners: bool = Field(exclude_if=lambda several: not several)
    """Whether logging in takes a name. Left out while there is one listener."""


class Login(Input):
    name: Annotated[str, Field(max_length=MAX_NAME_LENGTH)] | None = None
    """Goes with `password`. Without it, the first listener logs in."""
    password: Secret | None = None
    setup_code: Secret | None = None
    """From an invitation, or the link that `podmill serve` prints at first. It works once."""

    _one = either("password", "setup_code")


class PasswordChange(Input):
    new_password: Annotated[Secret, Field(min_length=MIN_PASSWORD_LENGTH)]
    current_password: Secret | None = None
    """Required once there is a password."""


class NewToken(Input):
    name: Annotated[str, Field(min_length=1, max_length=100)]
    read_only: bool = False
    listener_id: Annotated[int, Between(1, 2**31 - 1)] | None = None
    """Whose token it is, if not the caller's. For admins."""


class TokenList(Model):
    tokens: list[Token]


@router.get("/status")
def get_auth_status(request: Request, library: TheLibrary) -> LoginNeeds:
    known = request.state.authenticated
    return LoginNeeds(
        authenticated=known,
        password_set=library.access.is_password_set(by_anyone=not known),
        several_listeners=library.listeners.are_several(),
    )


@router.post("/login")
def log_in(request: Request, response: Response, server: TheServer, login: Login) -> AuthStatus:
    """Set the session cookie. Answers 401 to a wrong guess, and 429 to too many."""
    with _attempt(request, server):
        if login.password is not None:
            secret = server.library.access.log_in(login.password, login.name)
        else:
            secret = server.library.access.log_in_with_code(login.setup_code or "")
    _set_cookie(request, response, secret, _COOKIE_LIFE_S)
    return AuthStatus(authenticated=True, password_set=login.password is not None)


@router.post("/logout", status_code=204)
def log_out(request: Request, response: Response, library: TheLibrary) -> None:
    library.access.log_out(request.cookies.get(SESSION_COOKIE, ""))
    _set_cookie(request, response, "", 0)


@router.put("/password")
def change_password(
    request: Request,
    response: Response,
    server: TheServer,
    library: TheLibrary,
    change: PasswordChange,
) -> AuthStatus:
    """Set the caller's password, and end their other sessions. API tokens keep working."""
    with _attempt(request, server):
        secret = library.access.change_password(change.new_password, change.current_password)
    _set_cookie(request, response, secret, _COOKIE_LIFE_S)
    return AuthStatus(authenticated=True, password_set=True)


@router.get("/tokens")
def list_tokens(library: TheLibrary) -> TokenList:
    return TokenList(tokens=library.access.tokens())


@router.post("/tokens", status_code=201)
def add_token(library: TheLibrary, new: NewToken) -> IssuedToken:
    return library.access.add_token(new.name, new.listener_id, read_only=new.read_only)


@router.delete("/tokens/{id}", status_code=204)
def revoke_token(library: TheLibrary, token_id: RowId) -> None:
    library.access.revoke_token(token_id)


def _attempt(request: Request, server: Server) -> AbstractContextManager[None]:
    return server.attempts.attempt(request.client.host if request.client else "")


def _set_cookie(request: Request, response: Response, secret: str, life_s: int) -> None:
    # Behind a proxy that we were not told to trust, only the browser can say that it uses https.
    secure = request.url.scheme == "https" or request.headers.get("Origin", "").startswith("https:")
    response.set_cookie(
        SESSION_COOKIE, secret, life_s, secure=secure, httponly=True, samesite="strict"
    )
