"""Who may come in: passwords, the links that set one, sessions and API tokens."""

import hashlib
import secrets
import threading
import time
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from sqlalchemy import Connection

from podmill.errors import Conflict, DiskFull, InvalidValue, NotFound, PodmillError
from podmill.library.resources import Service, for_listeners, require_admin
from podmill.store import access, listeners
from podmill.store.access import Credential, Kind
from podmill.store.listeners import FIRST_ID, Listener
from podmill.validation import Model, as_datetime

MIN_PASSWORD_LENGTH, MAX_PASSWORD_LENGTH = 8, 256
SESSION_IDLE_S = 90 * 24 * 3600
INVITE_LIFE_S = 7 * 24 * 3600
_NOTE_USE_EVERY_S = 3600

_HASHER = PasswordHasher()
# Each hash takes 64 MiB, so a crowd of logins must take turns.
_HASHING = threading.Lock()


class LoginRefused(PodmillError):
    """The password or the first-run code is wrong."""


class Token(Model):
    id: int
    name: str
    read_only: bool
    """It is refused for anything but GET and HEAD."""
    created_at: datetime
    last_used_at: datetime | None
    """To within an hour."""

    @classmethod
    def of(cls, it: Credential, **more: str) -> Self:
        times = {"created_at": it.created_at, "last_used_at": as_datetime(it.used_at)}
        return cls.model_validate(
            {"id": it.id, "name": it.name, "read_only": it.read_only, **times, **more}
        )


class IssuedToken(Token):
    token: str
    """Shown this once."""


@dataclass(frozen=True, slots=True)
class Admission:
    listener: Listener
    read_only: bool


class Access(Service):
    """Logging in finds its own listener. Everything else is about the one that the library has."""

    @for_listeners
    def is_password_set(self, *, by_anyone: bool = False) -> bool:
        with self._read() as connection:
            hashes = access.password_hashes(connection)
        return bool(hashes) if by_anyone else self._listener_id in hashes

    def new_setup_code(self) -> str | None:
        """A code for one login, which replaces any earlier one. None once there is a password."""
        with self._write() as connection:
            if FIRST_ID in access.password_hashes(connection):
                return None
            access.remove_every(connection, FIRST_ID, "setup")
            return issue(connection, FIRST_ID, "setup")[1]

    def log_in_with_code(self, code: str) -> str:
        """Spend the first-run code or an invitation, and return the secret of a new session.

        Its listener is left with no password and no other session, and chooses a password next.
        """
        with self._write() as connection:
            found = access.find(connection, "invite", _digest(code))
            if found and time.time() - found.created_at > INVITE_LIFE_S:
                raise LoginRefused("That invitation has expired. Ask for a new one.")
            if not (found := found or access.find(connection, "setup", _digest(code))):
                raise LoginRefused(
                    "That link is used up. Log in with the password. If there is none yet, ask for "
                    "a new invitation or, as the server's owner, restart podmill serve."
                )
            _replace_password(connection, found.listener_id, None)
            return issue(connection, found.listener_id, "session")[1]

    def log_in(self, password: str, name: str | None = None) -> str:
        """Return the secret of a new session. With no `name`, it is the first listener's."""
        with self._read() as connection:
            hashes = access.password_hashes(connection)
            named = listeners.by_name(connection, name) if name else None
        if not hashes:
            raise LoginRefused(
                "There is no password yet. Open the link that podmill serve printed."
            )
        listener_id = (named.id if named else 0) if name else FIRST_ID
        # An unknown name is tried against another's hash, so that its refusal takes as long.
        checked = hashes.get(listener_id) or next(iter(hashes.values()))
        if not (_matches(checked, password) and listener_id in hashes):
            raise LoginRefused(
                "The name or the password is wrong." if name else "That is not the password."
            )
        with self._write() as connection:
            _require_unchanged(connection, listener_id, checked)
            return issue(connection, listener_id, "session")[1]

    @for_listeners
    def log_out(self, secret: str) -> None:
        with self._write() as connection:
            if session := access.find(connection, "session", _digest(secret)):
                access.remove(connection, session.listener_id, "session", session.id)

    @for_listeners
    def change_password(self, new: str, current: str | None) -> str:
        """End the listener's sessions, and return the secret of a new one."""
        with self._read() as connection:
            checked = access.password_hashes(connection).get(self._listener_id)
        if checked and not _matches(checked, current or ""):
            raise InvalidValue("That is not the password.", field="current_password")
        new_hash = _hash(new)
        with self._write() as connection:
            _require_unchanged(connection, self._listener_id, checked)
            _replace_password(connection, self._listener_id, new_hash)
            return issue(connection, self._listener_id, "session")[1]

    def reset_password(self, new: str) -> None:
        """End the listener's sessions. For the data folder's owner, who needs no old password."""
        new_hash = _hash(new)
        with self._write() as connection:
            _replace_password(connection, self._listener_id, new_hash)

    @for_listeners
    def tokens(self) -> list[Token]:
        with self._read() as connection:
            return [Token.of(it) for it in access.every(connection, self._listener_id, "token")]

    @for_listeners
    def add_token(
        self, name: str, listener_id: int | None = None, *, read_only: bool = False
    ) -> IssuedToken:
        """The secret is returned this once: only its digest is stored. Admins may name another."""
        if listener_id not in (None, self._listener_id):
            require_admin(self._library)
        with self._write() as connection:
            owner = listeners.by_id(
                connection, self._listener_id if listener_id is None else listener_id
            )
            token, secret = issue(connection, owner.id, "token", name, read_only=read_only)
        return IssuedToken.of(token, token=secret)

    @for_listeners
    def revoke_token(self, token_id: int) -> None:
        with self._write() as connection:
            if not access.remove(connection, self._listener_id, "token", token_id):
                raise NotFound("There is no such token.")

    def admit(self, kind: Kind, secret: str) -> Admission | None:
        """Whose live session or token `secret` is, as `kind` says. Its use is noted."""
        with self._read() as connection:
            if (found := access.find(connection, kind, _digest(secret))) is None:
                return None
            listener = listeners.by_id(connection, found.listener_id)
        now = time.time()
        if kind == "session" and now - (found.used_at or found.created_at) > SESSION_IDLE_S:
            return None
        # A use in the future shows that the clock was wrong, and would keep an idle session alive.
        if abs(now - (found.used_at or 0)) > _NOTE_USE_EVERY_S:
            # The owner of a full disk must be able to come in and free it.
            with suppress(DiskFull), self._write() as connection:
                access.note_use(connection, found.id, now)
        return Admission(listener, found.read_only)


def issue(
    connection: Connection, listener_id: int, kind: Kind, name: str = "", *, read_only: bool = False
) -> tuple[Credential, str]:
    """A new credential, and its secret."""
    secret, now = secrets.token_urlsafe(32), time.time()
    new = access.add(connection, listener_id, kind, _digest(secret), name, now, read_only=read_only)
    return new, secret


def _digest(secret: str) -> str:
    """256 random bits cannot be guessed, so unlike a password they need no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _require_unchanged(connection: Connection, listener_id: int, checked: str | None) -> None:
    """Hashing is too slow to do inside the transaction, so a reset may have come between."""
    if access.password_hashes(connection).get(listener_id) != checked:
        raise Conflict("The password has just been changed. Try again with the new one.")


def _replace_password(connection: Connection, listener_id: int, new_hash: str | None) -> None:
    access.set_password_hash(connection, listener_id, new_hash)
    access.remove_every(connection, listener_id, "session", "setup", "invite")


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
