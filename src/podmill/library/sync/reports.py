"""What apps send, and how much of it is kept.

An app sends a refused upload again at every sync, and nothing new gets past it. So only a malformed
one is refused. What is merely of no use, such as an action on a file in the phone, is dropped.
"""

import re
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from podmill.library.sync.addresses import as_stored
from podmill.net.address import Address
from podmill.net.errors import BadAddress
from podmill.store.app_actions import Action as Action
from podmill.store.app_actions import Verb

_WEB_ADDRESS = re.compile(r"https?://[^\x00-\x1f\ufffe\uffff]{1,4088}", re.IGNORECASE)
_TEXT = re.compile(r"[^\x00]{1,4096}")
_LONGEST_S = 10**7

_LowerCase = BeforeValidator(lambda it: it.lower() if isinstance(it, str) else it)


class DeviceSettings(BaseModel):
    caption: Annotated[str, Field(pattern=r"^[^\x00]*$", max_length=500)] | None = None
    type: Annotated[
        Literal["desktop", "laptop", "mobile", "server", "other"] | None, _LowerCase
    ] = None


class ReportedAction(BaseModel):
    podcast: str
    episode: str | None = None
    guid: str | None = None
    device: str | None = None
    action: Annotated[Verb | Literal["flattr"], _LowerCase]
    timestamp: datetime | None = None
    started: float | None = None
    position: float | None = None
    total: float | None = None


def usable_addresses(base_url: str, urls: Iterable[str]) -> set[str]:
    return {as_stored(base_url, it) for it in map(str.strip, urls) if _is_feed_address(it)}


def usable_actions(base_url: str, reported: Iterable[ReportedAction]) -> list[Action]:
    """The oldest first. A time in the future becomes now, or no later action could replace it."""
    now, actions = time.time(), []
    for it in sorted(reported, key=lambda it: _moment(it.timestamp, now)):
        podcast, episode = it.podcast.strip(), (it.episode or "").strip()
        if it.action == "flattr" or not all(map(_WEB_ADDRESS.fullmatch, (podcast, episode))):
            continue
        position_s = _seconds(it.position) if it.action == "play" else None
        action = Action(
            as_stored(base_url, podcast),
            as_stored(base_url, episode),
            it.action,
            acted_at=int(min(max(_moment(it.timestamp, now), 0), now)),
            guid=_text(it.guid),
            device=_text(it.device),
            # mygpoclient fails on an action that has these without a position.
            started_s=None if position_s is None else _seconds(it.started),
            position_s=position_s,
            total_s=None if position_s is None else _seconds(it.total),
        )
        actions.append(action)
    return actions


def _is_feed_address(url: str) -> bool:
    try:
        Address.parse(url)
    except BadAddress:
        return False
    return bool(_WEB_ADDRESS.fullmatch(url))


def _moment(timestamp: datetime | None, now: float) -> float:
    if timestamp is None:
        return now
    return timestamp.replace(tzinfo=timestamp.tzinfo or UTC).timestamp()


def _seconds(value: float | None) -> int | None:
    """Apps send -1 for a time that they do not know."""
    return round(value) if value is not None and 0 <= value <= _LONGEST_S else None


def _text(value: str | None) -> str | None:
    return value if value and _TEXT.fullmatch(value) else None
