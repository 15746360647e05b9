"""MinusPod's config backup, put into Podmill's settings.

Only the settings named here are read, so none of the file's keys and passwords can get through. Of
the others, only the names are reported.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

from pydantic import ConfigDict, Field, ValidationError

from podmill.library.shows.transfer import MAX_IMPORTED_FEEDS, FeedEntry, NotImported
from podmill.settings import Settings
from podmill.validation import Input

Translation = Callable[[Any], dict[str, Any]]
"""From one of MinusPod's values to our settings. It raises `LookupError` for an unknown value."""

_NO_EQUIVALENT = "Podmill has no such setting."
_UNUSABLE = "Podmill cannot use this value."
_SECRET = "Keys and passwords are never imported."
_SECRET_ENDINGS = ("_key", "_secret", "_password", "_token")
_LLM = "Podmill finds ads without an LLM. To ask one as well, set llmUrl."
_RETENTION = "Podmill frees audio by whether it was heard. See keepPlayedDays."
_REASONS = {
    "llm_provider": _LLM,
    "claude_model": _LLM,
    "openai_base_url": _LLM,
    "retention_days": _RETENTION,
    "retention_days_override": _RETENTION,
    "webhooks": "Podmill's events differ. Add each webhook again.",
    "whisper_language": "Podmill detects the language, unless a show has a languageOverride.",
    "only_expose_processed_default": (
        "Podmill would list unready episodes with their ads. Set listUnready if you want that."
    ),
}
_OF_THE_PUBLISHER = ("description", "network_id", "dai_platform", "website_url")
"""What MinusPod read from the feed, as Podmill will."""

_ACTIONS = {"remove": "remove", "beep": "remove", "mark": "mark", "keep": "keep"}
_CATEGORIES = {
    "sponsor": "sponsor",
    "cross_promo": "cross_promotion",
    "self_promo": "self_promotion",
    "intro": "intro",
    "outro": "outro",
}
_SWITCH = {"true": True, "1": True, "false": False, "0": False}


def _as(name: str, values: Mapping[Any, Any] | None = None) -> Translation:
    return lambda value: {name: value if values is None else values[value]}


def _when_on(**settings: Any) -> Translation:
    return lambda value: settings if _SWITCH[str(value).lower()] else {}


def _switch(name: str) -> Translation:
    return lambda value: {name: _SWITCH[str(value).lower()]}


def _number(name: str) -> Translation:
    return lambda value: {name: round(float(value))}


_ACTION_SETTINGS = {
    f"segment_category_actions.{theirs}": _as(f"{ours}_action", _ACTIONS)
    for theirs, ours in _CATEGORIES.items()
}
_SERVER_SETTINGS = _ACTION_SETTINGS | {
    "queue_order": _as("queue_order"),
    "queue_fresh_boost": _number("queue_fresh_boost"),
    "queue_manual_boost": _number("queue_manual_boost"),
    "queue_bulk_boost": _number("queue_bulk_boost"),
    "rss_refresh_interval_minutes": _number("refresh_interval_minutes"),
    "auto_process_enabled": _switch("auto_process_enabled"),
    "only_expose_processed_default": _as("list_unready", {True: False}),
}
_FEED_SETTINGS = _ACTION_SETTINGS | {
    "title": _as("title"),
    "title_override": _as("title_override"),
    "language_override": lambda it: {} if it == "auto" else {"language_override": it},
    "queue_order": _as("queue_order"),
    "queue_priority": _as("queue_priority", {10: "high", 0: "normal", -10: "low"}),
    "auto_process_override": _switch("auto_process_override"),
    "title_skip_patterns": _as("title_skip_patterns"),
    "min_duration_seconds": _number("min_duration_seconds"),
    "only_expose_processed_episodes": _as("list_unready", {True: False, False: True}),
    "skip_ad_detection": _when_on(processing_mode="transcript_only"),
    "differential_fetch_enabled": _switch("second_download"),
    "differential_fetch_mode": _as("second_download", {"on": True, "off": False}),
    # Last, since it overrules the others.
    "passthrough_enabled": _when_on(auto_process_override=False, list_unready=True),
}


class MinusPodFeed(Input):
    model_config = ConfigDict(extra="ignore")

    slug: str = ""
    feed_type: str = "subscribed"
    settings: dict[str, Any] = Field(default_factory=dict)


class MinusPodDocument(Input):
    model_config = ConfigDict(extra="ignore")

    format: Literal["minuspod-runtime-config"]
    format_version: Literal[1]
    settings: dict[str, Any] = Field(default_factory=dict)
    feeds: list[MinusPodFeed] = Field(default_factory=list, max_length=MAX_IMPORTED_FEEDS)


class FromMinusPod:
    """What a document means here. A value that cannot be used is reported, and stops nothing."""

    def __init__(self, document: MinusPodDocument) -> None:
        self.not_imported: list[NotImported] = []
        self._server = dict(_flatten(document.settings))
        self._server_finds_intros = bool(self._server.pop("detect_show_segments", False))
        theirs = self._server if self._server_finds_intros else _without_intros(self._server)
        self.settings = self._translate(theirs, _SERVER_SETTINGS, Settings, None)
        self.feeds = [entry for it in document.feeds if (entry := self._entry(it))]

    def _entry(self, feed: MinusPodFeed) -> FeedEntry | None:
        if feed.feed_type != "subscribed":
            self._report(feed.slug, "feedType", "Only shows with a publisher's feed are imported.")
            return None
        theirs = {name: it for name, it in _flatten(feed.settings) if name not in _OF_THE_PUBLISHER}
        url = theirs.pop("source_url", None)
        if not _is_valid(FeedEntry, {"source_url": url}):
            self._report(feed.slug, "source_url", "It is no http or https address.")
            return None
        if theirs.pop("detect_show_segments", self._server_finds_intros):
            if not self._server_finds_intros:
                theirs = {it: self._server[it] for it in _INTROS if it in self._server} | theirs
        else:
            kept = dict.fromkeys(_INTROS if self._server_finds_intros else (), "keep")
            theirs = _without_intros(theirs) | kept
        required = {"source_url": url}
        ours = self._translate(theirs, _FEED_SETTINGS, FeedEntry, feed.slug, **required)
        slug = feed.slug if _is_valid(FeedEntry, required | {"slug": feed.slug}) else None
        return FeedEntry.model_validate(required | ours | {"slug": slug})

    def _translate(
        self,
        theirs: Mapping[str, Any],
        translations: Mapping[str, Translation],
        model: type[Input],
        slug: str | None,
        **required: Any,
    ) -> dict[str, Any]:
        ours: dict[str, Any] = {}
        for name in (it for it in translations if it in theirs):
            try:
                translated = translations[name](theirs[name])
                model.model_validate(required | translated)
                ours |= translated
            except (LookupError, TypeError, ValueError, OverflowError):
                self._report(slug, name, _REASONS.get(name, _UNUSABLE))
        for name, value in theirs.items():
            if value and name not in translations:
                reason = _SECRET if name.endswith(_SECRET_ENDINGS) else _NO_EQUIVALENT
                self._report(slug, name, _REASONS.get(name, reason))
        return ours

    def _report(self, slug: str | None, name: str, reason: str) -> None:
        self.not_imported.append(NotImported(slug=slug, name=name, reason=reason))


_INTROS = ("segment_category_actions.intro", "segment_category_actions.outro")


def _without_intros(theirs: Mapping[str, Any]) -> dict[str, Any]:
    """MinusPod stores an action for intros and outros even where it does not look for them."""
    return {name: value for name, value in theirs.items() if name not in _INTROS}


def _flatten(theirs: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """The settings that are set, with each category's action as one of its own."""
    for name, value in theirs.items():
        if name == "segment_category_actions" and isinstance(value, dict):
            yield from ((f"{name}.{category}", action) for category, action in value.items())
        elif value not in (None, ""):
            yield name, value


def _is_valid(model: type[Input], values: Mapping[str, Any]) -> bool:
    try:
        model.model_validate(values)
    except ValidationError:
        return False
    return True
