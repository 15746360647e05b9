"""Who may come in: the password, the first-run code, sessions and API tokens."""

import hashlib
import secrets
import threading
import time
import unicodedata
from contextlib import suppress
from datetime import datetime
from typing import Self

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from sqlalchemy import Connection

from podmill.errors import Conflict, DiskFull, InvalidValue, NotFound, PodmillError
from podmill.library.resources import Service
from podmill.store import access
from podmill.store.access import Credential, Kind
from podmill.validation import Model, as_datetime

MIN_PASSWORD_LENGTH, MAX_PASSWORD_LENGTH = 8, 256
SESSION_IDLE_S = 90 * 24 * 3600
_NOTE_USE_EVERY_S = 3600

_HASHER = PasswordHasher()
# Each hash takes 64 MiB, so a crowd of logins must take turns.
_HASHING = threading.Lock()


class LoginRefused(PodmillError):
    """The password or the first-run code is wrong."""


class Token(Model):
    id: int
    name: str
    created_at: datetime
    last_used_at: datetime | None
    """To within an hour."""

    @classmethod
    def of(cls, it: Credential, **more: str) -> Self:
        times = {"created_at": it.created_at, "last_used_at": as_datetime(it.used_at)}
        return cls.model_validate({"id": it.id, "name": it.name, **times, **more})


class IssuedToken(Token):
    token: str
    """Shown this once."""


class Access(Service):
    def is_password_set(self) -> bool:
        return self._password_hash() is not None

    def new_setup_code(self) -> str | None:
        """A code for one login, which replaces any earlier one. None once there is a password."""
        with self._write() as connection:
            if access.password_hash(connection):
                return None
            access.remove_every(connection, "setup")
            return _issue(connection, "setup")[1]

    def log_in_with_code(self, code: str) -> str:
        """Spend the first-run code, and return the secret of a new session."""
        with self._write() as connection:
            if not access.find(connection, "setup", _digest(code)):
                raise LoginRefused(
                    "That link is used up. Log in with the password or, if there is none yet, "
                    "restart podmill serve for a new link."
                )
            access.remove_every(connection, "setup")
            return _issue(connection, "session")[1]

    def log_in(self, password: str) -> str:
        """Return the secret of a new session."""
        checked = self._password_hash()
        if checked is None:
            raise LoginRefused(
                "There is no password yet. Open the link that podmill serve printed."
            )
        if not _matches(checked, password):
            raise LoginRefused("That is not the password.")
        with self._write() as connection:
            _require_unchanged(connection, checked)
            return _issue(connection, "session")[1]

    def log_out(self, secret: str) -> None:
        with self._write() as connection:
            if session := access.find(connection, "session", _digest(secret)):
                access.remove(connection, "session", session.id)

    def change_password(self, new: str, current: str | None) -> str:
        """End every session, and return the secret of a new one for whoever made the change."""
        checked = self._password_hash()
        if checked and not _matches(checked, current or ""):
            raise InvalidValue("That is not the password.", field="current_password")
        new_hash = _hash(new)
        with self._write() as connection:
            _require_unchanged(connection, checked)
            _replace_password(connection, new_hash)
            return _issue(connection, "session")[1]

    def reset_password(self, new: str) -> None:
        """End every session. For the data folder's owner, who need not know the old password."""
        new_hash = _hash(new)
        with self._write() as connection:
            _replace_password(connection, new_hash)

    def tokens(self) -> list[Token]:
        with self._read() as connection:
            return [Token.of(it) for it in access.every(connection, "token")]

    def add_token(self, name: str) -> IssuedToken:
        """The token's secret is returned this once: only its digest is stored."""
        with self._write() as connection:
            token, secret = _issue(connection, "token", name)
        return IssuedToken.of(token, token=secret)

    def revoke_token(self, token_id: int) -> None:
        with self._write() as connection:
            if not access.remove(connection, "token", token_id):
                raise NotFound("There is no such token.")

    def admits(self, kind: Kind, secret: str) -> bool:
        """Whether `secret` is a live session or token, as `kind` says. Its use is noted."""
        with self._read() as connection:
            found = access.find(connection, kind, _digest(secret))
        now = time.time()
        if found is None:
            return False
        if kind == "session" and now - (found.used_at or found.created_at) > SESSION_IDLE_S:
            return False
        # A use in the future shows that the clock was wrong, and would keep an idle session alive.
        if abs(now - (found.used_at or 0)) > _NOTE_USE_EVERY_S:
            # The owner of a full disk must be able to come in and free it.
            with suppress(DiskFull), self._write() as connection:
                access.note_use(connection, found.id, now)
        return True

    def _password_hash(self) -> str | None:
        with self._read() as connection:
            return access.password_hash(connection)


def _issue(connection: Connection, kind: Kind, name: str = "") -> tuple[Credential, str]:
    secret = secrets.token_urlsafe(32)
    return access.add(connection, kind, _digest(secret), name, time.time()), secret


def _digest(secret: str) -> str:
    """256 random bits cannot be guessed, so unlike a password they need no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _require_unchanged(connection: Connection, checked: str | None) -> None:
    """Hashing is too slow to do inside the transaction, so a reset may have come between."""
    if access.password_hash(connection) != checked:
        raise Conflict("The password has just been changed. Try again with the new one.")


def _replace_password(connection: Connection, new_hash: str) -> None:
    access.set_password_hash(connection, new_hash)
    access.remove_every(connection, "session")
    access.remove_every(connection, "setup")


def _hash(password: str) -> str:
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        raise InvalidValue(
            f"A password needs {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters."
        )
    with _HASHING:
        return _HASHER.hash(_normalised(password))


def _matches(stored_hash: str, password: str) -> bool:
    with _HASHING, suppress(VerifyMismatchError):
        return _HASHER.verify(stored_hash, _normalised(password))
    return False


def _normalised(password: str) -> str:
    """A phone and a laptop may spell the same accented letter in different ways."""
    return unicodedata.normalize("NFKC", password)
