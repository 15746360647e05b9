"""Settings and subscriptions, changed or moved as a whole: config documents and OPML."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field
from sqlalchemy import Connection

from podmill.errors import Conflict, FeedError, InvalidValue, NetworkError
from podmill.feeds.model import Show, Subscription
from podmill.feeds.opml import parse_opml
from podmill.library import subscriptions
from podmill.library.addresses import FeedAddresses
from podmill.library.context import Library
from podmill.library.disk import keep_to_limits
from podmill.net.address import Address
from podmill.net.privacy import has_secrets
from podmill.net.redact import MASK
from podmill.queue.actions import resume_waiting_for_room
from podmill.settings import FeedSettings, Settings
from podmill.store import feeds, settings
from podmill.store.feeds import StoredFeed
from podmill.validation import Input, with_fields_of

MAX_IMPORTED_FEEDS = 10_000
WITHHELD_URL = f"https://private.invalid/{MASK}"
"""Stands for a private feed's whole address, since any part of that may be its secret."""


def check_source_url(url: str) -> str:
    try:
        Address.parse(url)
    except NetworkError:
        raise ValueError("Input should be an http or https address") from None
    return url.strip()


SourceUrl = Annotated[str, Field(max_length=4096), AfterValidator(check_source_url)]
Slug = Annotated[str, Field(pattern=r"^\w[\w-]*$", max_length=100)]


@with_fields_of(Settings, typed=lambda annotation: annotation)
class SettingsChange(Input):
    """Any of the settings."""


@with_fields_of(FeedSettings)
class FeedOverrides(Input):
    """Any of a feed's settings. Null clears an override."""


class FeedEntry(FeedOverrides):
    slug: Slug | None = None
    title: str = ""
    source_url: SourceUrl


class ConfigDocument(Input):
    format: Literal["podmill-config"] = "podmill-config"
    version: Literal[1, 2] = 2
    settings: SettingsChange = SettingsChange()
    feeds: list[FeedEntry] = Field(default_factory=list, max_length=MAX_IMPORTED_FEEDS)


@dataclass
class Imported:
    added: list[str] = field(default_factory=list)
    existing: list[str] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)
    """Private feeds that could not be added, because the export left out their secrets."""


def change_settings(library: Library, changes: Mapping[str, Any]) -> Settings:
    with library.database.write() as connection:
        chosen = _save_settings(connection, changes)
    keep_to_limits(library)
    return chosen


def reset_settings(library: Library) -> Settings:
    return change_settings(library, dict(Settings()))


def export_config(connection: Connection, *, with_secrets: bool) -> ConfigDocument:
    # Not validated: one stored address that is no longer accepted must not stop the export.
    entries = [
        FeedEntry.model_construct(
            slug=feed.slug,
            title=feed.show.title,
            source_url=exported_url(feed, with_secrets=with_secrets),
            **feed.overrides,
        )
        for feed in feeds.every(connection)
    ]
    return ConfigDocument(settings=SettingsChange(**dict(settings.load(connection))), feeds=entries)


def exported_url(feed: StoredFeed, *, with_secrets: bool) -> str:
    if _is_private(feed) and not with_secrets:
        return WITHHELD_URL
    # The login belongs to the typed address, which still redirects to wherever the feed moved.
    return feed.source_url if has_secrets(feed.source_url) else feed.current_url


def _is_private(feed: StoredFeed) -> bool:
    urls = (feed.source_url, feed.current_url, *(feed.former_urls or ()))
    return feed.show.unlisted or any(map(has_secrets, urls))


def import_config(library: Library, document: ConfigDocument) -> Imported:
    """Apply all of a document or none of it. Feeds and settings that it does not name stay."""
    with library.database.write() as connection:
        importing = _Import(connection)
        _save_settings(connection, _settings_in(document))
        for index, entry in enumerate(document.feeds):
            try:
                if feed := importing.find_or_subscribe(entry):
                    subscriptions.change_overrides(connection, feed, entry.given(FeedSettings))
            except (Conflict, InvalidValue) as error:
                raise InvalidValue(f"document.feeds.{index}.{error}") from None
    keep_to_limits(library)
    return importing.imported


def _settings_in(document: ConfigDocument) -> dict[str, Any]:
    """An export spells out defaults too, and version 1's five tries were nobody's choice."""
    given = dict(document.settings.given(Settings))
    if document.version == 1 and given.get("max_tries") == 5:
        given["max_tries"] = Settings().max_tries
    return given


def import_opml(library: Library, data: bytes) -> Imported:
    """Subscribe to all of an OPML file's feeds or to none."""
    try:
        listed = parse_opml(data)
    except FeedError as error:
        raise InvalidValue(f"opml: {error}") from None
    if len(listed) > MAX_IMPORTED_FEEDS:
        raise InvalidValue(f"opml: The file lists more than {MAX_IMPORTED_FEEDS:,} feeds.")
    entries = [_entry_of(subscription) for subscription in listed]
    with library.database.write() as connection:
        importing = _Import(connection)
        for entry in entries:
            try:
                importing.find_or_subscribe(entry)
            except InvalidValue as error:
                raise InvalidValue(str(error).replace("sourceUrl", "opml", 1)) from None
    return importing.imported


def _entry_of(subscription: Subscription) -> FeedEntry:
    try:
        return FeedEntry(title=subscription.title, source_url=subscription.url)
    except ValueError:
        name = subscription.title[:80]
        raise InvalidValue(f"opml: The xmlUrl of {name!r} is no http or https address.") from None


class _Import:
    def __init__(self, connection: Connection) -> None:
        self.imported = Imported()
        self._connection = connection
        self._addresses = FeedAddresses(connection)
        self._slugs = subscriptions.FreeSlugs(connection)
        private = list(filter(_is_private, feeds.every(connection)))
        self._private_slugs = {feed.slug for feed in private}
        self._private_by_title = {feed.show.title: feed.slug for feed in private}

    def find_or_subscribe(self, entry: FeedEntry) -> StoredFeed | None:
        url = entry.source_url
        slug = self._private_slug(entry) if MASK in url else self._addresses.slug_of(url)
        if slug:
            self.imported.existing.append(slug)
            return feeds.by_slug(self._connection, slug)
        if MASK in url:
            self.imported.withheld.append(entry.slug or entry.title)
            return None
        self._addresses.require_new(url)
        slug = entry.slug or self._slugs.take(entry.title)
        self._addresses.add(slug, url)
        self.imported.added.append(slug)
        return subscriptions.subscribe(self._connection, url, Show(entry.title), slug)

    def _private_slug(self, entry: FeedEntry) -> str | None:
        """With no address to go by, a feed is known by its slug or, in OPML, by its title."""
        if entry.slug:
            return entry.slug if entry.slug in self._private_slugs else None
        return self._private_by_title.get(entry.title)


def _save_settings(connection: Connection, changes: Mapping[str, Any]) -> Settings:
    before = settings.load(connection)
    chosen = before.model_copy(update=changes)
    settings.save(connection, chosen)
    in_force = [(it, it.settings(before), it.settings(chosen)) for it in feeds.every(connection)]
    subscriptions.follow_settings(connection, [it for it in in_force if it[1] != it[2]])
    if any(name.startswith("disk_") for name in changes):
        resume_waiting_for_room(connection)
    return chosen
