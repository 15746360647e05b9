"""Everything in a library that lets someone in, so that a restore can say what it brings back."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection

from podmill.errors import PodmillError
from podmill.net.redact import redact_url
from podmill.store import access
from podmill.store.snapshot import read_untouched

_NAMES = {
    "password": "the password",
    "setup": "the link that sets a password",
    "invite": "an invitation",
    "listener": "the address of all the shows of {}",
    "session": "a browser's login",
    "token": 'the API token "{}"',
    "app": 'the app password "{}"',
    "feed": "the address that apps have for {}",
    "webhook": "the webhook to {}",
}


def revived_credentials(restored: Connection, replaced: Path) -> list[str]:
    """Name each one that works in `restored`, and did not in the SQLite file that it replaces.

    That is all of them if there is no such file, or if it is damaged.
    """
    working: Mapping[str, object] = {}
    with suppress(PodmillError), read_untouched(replaced) as connection:
        working = access.secrets(connection)
    names = Counter(
        _NAMES[kind].format(redact_url(name) if kind == "webhook" else name)
        for secret, (kind, name) in access.secrets(restored).items()
        if secret not in working
    )
    return [name if count == 1 else f"{name} ({count})" for name, count in names.items()]
