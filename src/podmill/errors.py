"""Podmill's one exception family.

A message is a sentence that a person can act on, and holds no secret. Errors of other libraries
are translated where they enter.
"""


class PodmillError(Exception):
    """A failure that Podmill can explain."""

    transient = False
    """Whether the same work may succeed if it is tried again."""

    def __init__(self, message: str = "", *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
        """The argument that was refused, if one was. The HTTP API names it in its own way."""

    @property
    def kind(self) -> str:
        """The name under which reports group this failure."""
        return type(self).__name__


class InvalidValue(PodmillError):
    """The user gave a value that cannot be used."""


class Forbidden(PodmillError):
    """The listener may not do that."""


class NotFound(PodmillError):
    """The feed, episode or file that was named does not exist."""


class Conflict(PodmillError):
    """The action does not fit the present state."""


class FeedError(PodmillError):
    """The bytes are not a feed or an OPML file."""


class TranscriptError(PodmillError):
    """The bytes are not a transcript."""


class ChaptersError(PodmillError):
    """The bytes are not a list of chapters."""


class AudioError(PodmillError):
    """The file holds no audio that can be read or cut."""


class AudioTooLong(AudioError):
    """The audio plays for longer than Podmill's limit."""


class NoAudioYet(AudioError):
    """A host gave what may stand in for audio that is still to come, such as an error page."""

    @property
    def kind(self) -> str:
        return AudioError.__name__


class ShortAudio(AudioError):
    """A download is far short of both the size and the length that its feed states."""

    transient = True


class SpeechError(PodmillError):
    """Speech recognition failed."""


class DiskError(PodmillError):
    """A file could not be read or written."""


class NetworkError(PodmillError):
    """A request failed. `podmill.net` raises a subclass for each cause."""


class Unavailable(PodmillError):
    """Something that the work needs is missing for now: a host, a model, disk space.

    The work itself is not at fault, so the server defers the episode and counts no try.
    """

    def __init__(self, message: str, *, retry_after_s: float = 60) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s


class DiskFull(DiskError, Unavailable):
    """There is no room to write."""


class Cancelled(PodmillError):
    """The work is no longer wanted."""


def explain(cause: Exception) -> PodmillError:
    """Make any exception safe to show. A bug is logged, and gets a general message."""
    if isinstance(cause, PodmillError):
        return cause
    import logging

    logging.getLogger("podmill").error("An unexpected fault", exc_info=cause)
    return PodmillError("An unexpected fault, which the log describes.")
