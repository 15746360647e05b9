"""Who may come in: the password, the first-run code, sessions and API tokens."""

import hashlib
import secrets
import threading
import time
import unicodedata
from contextlib import suppress

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from sqlalchemy import Connection

from podmill.errors import Conflict, DiskFull, InvalidValue, NotFound, PodmillError
from podmill.library.context import Library
from podmill.store import access
from podmill.store.access import Credential, Kind

MIN_PASSWORD_LENGTH, MAX_PASSWORD_LENGTH = 8, 256
SESSION_IDLE_S = 90 * 24 * 3600
_NOTE_USE_EVERY_S = 3600

_HASHER = PasswordHasher()
# Each hash takes 64 MiB, so a crowd of logins must take turns.
_HASHING = threading.Lock()


class LoginRefused(PodmillError):
    """The password or the first-run code is wrong."""


def is_password_set(library: Library) -> bool:
    return _password_hash(library) is not None


def new_setup_code(library: Library) -> str | None:
    """A code for one login, which replaces any earlier one. None once there is a password."""
    with library.database.write() as connection:
        if access.password_hash(connection):
            return None
        access.remove_every(connection, "setup")
        return _issue(connection, "setup")[1]


def log_in_with_code(library: Library, code: str) -> str:
    """Spend the first-run code, and return the secret of a new session."""
    with library.database.write() as connection:
        if not access.find(connection, "setup", _digest(code)):
            raise LoginRefused(
                "That link is used up. Log in with the password or, if there is none yet, "
                "restart podmill serve for a new link."
            )
        access.remove_every(connection, "setup")
        return _issue(connection, "session")[1]


def log_in(library: Library, password: str) -> str:
    """Return the secret of a new session."""
    checked = _password_hash(library)
    if checked is None:
        raise LoginRefused("There is no password yet. Open the link that podmill serve printed.")
    if not _matches(checked, password):
        raise LoginRefused("That is not the password.")
    with library.database.write() as connection:
        _require_unchanged(connection, checked)
        return _issue(connection, "session")[1]


def log_out(library: Library, secret: str) -> None:
    with library.database.write() as connection:
        if session := access.find(connection, "session", _digest(secret)):
            access.remove(connection, "session", session.id)


def change_password(library: Library, new: str, current: str | None) -> str:
    """End every session, and return the secret of a new one for whoever made the change."""
    checked = _password_hash(library)
    if checked and not _matches(checked, current or ""):
        raise InvalidValue("currentPassword: That is not the password.")
    new_hash = _hash(new)
    with library.database.write() as connection:
        _require_unchanged(connection, checked)
        _replace_password(connection, new_hash)
        return _issue(connection, "session")[1]


def reset_password(library: Library, new: str) -> None:
    """End every session. For the owner of the data folder, who need not know the old password."""
    new_hash = _hash(new)
    with library.database.write() as connection:
        _replace_password(connection, new_hash)


def add_token(library: Library, name: str) -> tuple[Credential, str]:
    """The token's secret is returned this once: only its digest is stored."""
    with library.database.write() as connection:
        return _issue(connection, "token", name)


def revoke_token(library: Library, token_id: int) -> None:
    with library.database.write() as connection:
        if not access.remove(connection, "token", token_id):
            raise NotFound("There is no such token.")


def admits(library: Library, kind: Kind, secret: str) -> bool:
    """Whether `secret` is a live session or token, as `kind` says. Its use is noted."""
    with library.database.read() as connection:
        found = access.find(connection, kind, _digest(secret))
    now = time.time()
    if found is None:
        return False
    if kind == "session" and now - (found.used_at or found.created_at) > SESSION_IDLE_S:
        return False
    # A use in the future shows that the clock was wrong, and would keep an idle session alive.
    if abs(now - (found.used_at or 0)) > _NOTE_USE_EVERY_S:
        # The owner of a full disk must be able to come in and free it.
        with suppress(DiskFull), library.database.write() as connection:
            access.note_use(connection, found.id, now)
    return True


def _issue(connection: Connection, kind: Kind, name: str = "") -> tuple[Credential, str]:
    secret = secrets.token_urlsafe(32)
    return access.add(connection, kind, _digest(secret), name, time.time()), secret


def _digest(secret: str) -> str:
    """256 random bits cannot be guessed, so unlike a password they need no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _password_hash(library: Library) -> str | None:
    with library.database.read() as connection:
        return access.password_hash(connection)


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
