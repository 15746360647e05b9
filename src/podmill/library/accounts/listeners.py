"""The people of a household: inviting them, removing them, and what each knows of themselves."""

from typing import Annotated

from pydantic import StringConstraints
from sqlalchemy import Connection

from podmill.errors import Conflict
from podmill.library.accounts.access import issue
from podmill.library.publishing.combined import combined_url
from podmill.library.resources import Service, for_listeners
from podmill.library.shows import subscriptions
from podmill.store import access, feeds, listeners
from podmill.store.listeners import FIRST_ID, Listener, new_key
from podmill.validation import Input, Model, checked

MAX_NAME_LENGTH = 60
# No colon or slash, since apps that sync put the name in Basic auth and in a path.
Name = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, max_length=MAX_NAME_LENGTH, pattern=r"^\w[\w .@'’-]*$"
    ),
]


class Naming(Input):
    name: Name
    """For logging in, in any letter case."""


class NewListener(Naming):
    is_admin: bool = False


class Me(Model):
    id: int
    name: str
    is_admin: bool
    feed_url: str
    """One feed of all the caller's shows, for a podcast app. It needs no login."""


class ListedListener(Model):
    id: int
    name: str
    is_admin: bool
    password_set: bool


class InvitedListener(ListedListener):
    invite_url: str
    """Logs them in once, within a week, to choose a password. Shown this once."""


class Listeners(Service):
    @for_listeners
    def me(self) -> Me:
        with self._read() as connection:
            it = listeners.by_id(connection, self._listener_id)
        feed_url = combined_url(self._library.base_url, it)
        return Me(id=it.id, name=it.name, is_admin=it.is_admin, feed_url=feed_url)

    @for_listeners
    def rename(self, name: str) -> Me:
        name = checked(Naming, name=name).name
        with self._write() as connection:
            _require_free(connection, name, but_for=self._listener_id)
            listeners.change(connection, self._listener_id, name=name)
        return self.me()

    @for_listeners
    def rotate_keys(self) -> Me:
        """Replace the combined feed's address and, since it gives them away, every show's too."""
        with self._write() as connection:
            listeners.change(connection, self._listener_id, key=new_key())
            for feed in feeds.of_listener(connection, self._listener_id):
                subscriptions.rotate_key(connection, feed)
        return self.me()

    @for_listeners
    def are_several(self) -> bool:
        with self._read() as connection:
            return len(listeners.every(connection)) > 1

    def get(self, listener_id: int) -> Listener:
        """To pass to `Library.for_listener`."""
        with self._read() as connection:
            return listeners.by_id(connection, listener_id)

    def all(self) -> list[ListedListener]:
        with self._read() as connection:
            return _describe(connection, listeners.every(connection))

    def add(self, name: str, *, is_admin: bool = False) -> InvitedListener:
        name = checked(Naming, name=name).name
        with self._write() as connection:
            _require_free(connection, name)
            return self._invite(connection, listeners.add(connection, name, is_admin=is_admin))

    def invite_again(self, listener_id: int) -> InvitedListener:
        """For a lost link or a forgotten password, which works until the new link is opened."""
        with self._write() as connection:
            return self._invite(connection, self._another(connection, listener_id))

    def remove(self, listener_id: int) -> None:
        """Their logins, addresses and progress go, and so do the shows that nobody else has."""
        with self._read() as connection:
            theirs = feeds.of_listener(connection, self._another(connection, listener_id).id)
        for feed in theirs:
            subscriptions.unsubscribe(self._library, feed)
        with self._write() as connection:
            if feeds.of_listener(connection, listener_id):
                raise Conflict("They have just added a show. Try again.")
            listeners.remove(connection, listener_id)

    def _another(self, connection: Connection, listener_id: int) -> Listener:
        if listener_id in (FIRST_ID, self._listener_id):
            raise Conflict("That cannot be done to yourself, or to the first listener.")
        return listeners.by_id(connection, listener_id)

    def _invite(self, connection: Connection, listener: Listener) -> InvitedListener:
        access.remove_every(connection, listener.id, "invite")
        url = f"{self._library.base_url}/ui/#setup={issue(connection, listener.id, 'invite')[1]}"
        return InvitedListener(**dict(_describe(connection, [listener])[0]), invite_url=url)


def _describe(connection: Connection, which: list[Listener]) -> list[ListedListener]:
    hashes = access.password_hashes(connection)
    return [
        ListedListener(id=it.id, name=it.name, is_admin=it.is_admin, password_set=it.id in hashes)
        for it in which
    ]


def _require_free(connection: Connection, name: str, *, but_for: int | None = None) -> None:
    if (named := listeners.by_name(connection, name)) and named.id != but_for:
        raise Conflict(f"{name!r} is taken.", field="name")
