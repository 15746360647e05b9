"""A plan as a dry run prints it."""

from collections.abc import Iterator

from podmill.archive.folder import AUDIO_EXTENSIONS
from podmill.archive.options import FetchOptions
from podmill.archive.plan import RECOGNISED_EXTENSION, FeedPlan
from podmill.download.transcript import expected_extension, order_candidates
from podmill.net.mask_tokens import mask_tokens
from podmill.net.privacy import Secrets, has_secrets
from podmill.net.redact import mask_login


def planned_files(feed: FeedPlan, options: FetchOptions) -> Iterator[tuple[str, str]]:
    """The address and destination of each file. The real extension is settled by the download."""
    location = "" if feed.source.is_file else feed.source.location
    secrets, is_private = Secrets([location]), has_secrets(location)

    def show(url: str) -> str:
        # A private feed's links are likely to hold tokens of their own.
        return mask_tokens(url) if is_private else secrets.mask(mask_login(url))

    for task in feed.tasks:
        entry = task.entry
        transcripts, audio_url, _ = feed.links[entry.episode.id]
        if task.download:
            best = order_candidates(transcripts, options.prefer_types, feed.language)[0]
            yield show(best.url), feed.folder.destination(entry, expected_extension(best))
        if task.transcribe and audio_url:
            yield show(audio_url), feed.folder.destination(entry, RECOGNISED_EXTENSION)
        if task.keep_audio and audio_url:
            path = audio_url.partition("?")[0].lower()
            extension = next((it for it in AUDIO_EXTENSIONS if path.endswith(it)), ".mp3")
            yield show(audio_url), feed.folder.destination(entry, extension)
