"""Streaming audio to disk, and resuming only where the host proves that the file is the same.

Hosts insert different ads into each request, so two downloads of one address must not be joined
on trust. While a download is unfinished, a note beside it holds what the proof needs.
"""

import hashlib
import json
import os
from dataclasses import asdict, dataclass
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING

from podmill.download.not_audio import explain_not_audio
from podmill.errors import AudioError
from podmill.files import disk_errors, replace_bytes
from podmill.net.client import Scope
from podmill.net.errors import BodyCutShort, HttpStatusError
from podmill.net.policy import AUDIO
from podmill.net.redact import redact_url
from podmill.net.response import Stream, is_whole
from podmill.progress import SILENT, Progress

if TYPE_CHECKING:
    from podmill.audio.container import AudioInfo

# Ranges count bytes as they are sent, so compression would make them meaningless.
_UNCOMPRESSED = {"Accept-Encoding": "identity"}


@dataclass(frozen=True, slots=True)
class _Note:
    resource: str
    """An ETag vouches for one address only. This is its digest, without the passing signature."""
    etag: str
    size_bytes: int


def download_audio(
    scope: Scope, url: str, partial: Path, *, progress: Progress = SILENT
) -> "AudioInfo":
    """Leave the whole file, durably, at `partial`, for the caller to rename.

    Raises `NetworkError`, `DiskError` (`DiskFull` too) or, if the content is not audio,
    `AudioError`. What can be resumed stays for the next call; `discard_partial` removes it.
    """
    from podmill.audio.container import probe_audio

    with disk_errors(partial):
        try:
            if not _resume(scope, url, partial, progress):
                _start(scope, url, partial, progress)
        except BaseException:
            if not can_resume(partial):
                partial.unlink(missing_ok=True)
            raise
        _note_path(partial).unlink(missing_ok=True)
    try:
        return probe_audio(partial)
    except AudioError as error:
        explained = explain_not_audio(partial, redact_url(url), error)
        discard_partial(partial)
        raise explained from error


def can_resume(partial: Path) -> bool:
    return _note_path(partial).exists()


def discard_partial(partial: Path) -> None:
    with disk_errors(partial):
        _note_path(partial).unlink(missing_ok=True)
        partial.unlink(missing_ok=True)


def _resume(scope: Scope, url: str, partial: Path, progress: Progress) -> bool:
    """Finish an earlier download; False if there is none, or the host's answer does not fit it."""
    note = _read_note(partial)
    held_bytes = partial.stat().st_size if partial.exists() else 0
    if note is None or note.resource != _resource(url) or not 0 < held_bytes < note.size_bytes:
        return False
    headers = {"Range": f"bytes={held_bytes}-", "If-Range": note.etag}
    with _request(scope, url, headers, progress) as stream:
        if stream.status not in (HTTPStatus.PARTIAL_CONTENT, 416):
            _write_whole(stream, url, partial, progress)
            return True
        # Some hosts honour Range and ignore If-Range, so the answer must repeat the ETag.
        rest = f"bytes {held_bytes}-{note.size_bytes - 1}/{note.size_bytes}"
        if (stream.headers.get("ETag"), stream.headers.get("Content-Range")) != (note.etag, rest):
            return False
        _append(stream, partial, progress)
    if partial.stat().st_size != note.size_bytes:
        raise BodyCutShort(f"{redact_url(url)} did not send the range that it promised.")
    return True


def _start(scope: Scope, url: str, partial: Path, progress: Progress) -> None:
    with _request(scope, url, {}, progress) as stream:
        _write_whole(stream, url, partial, progress)


def _request(scope: Scope, url: str, headers: dict[str, str], progress: Progress) -> Stream:
    with progress.task("Requesting the audio", None, "bytes") as advance:
        headers = _UNCOMPRESSED | headers
        return scope.stream("GET", url, headers=headers, purpose=AUDIO, advance=advance)


def _write_whole(stream: Stream, url: str, partial: Path, progress: Progress) -> None:
    if not is_whole(stream.status):
        raise HttpStatusError(stream.status, stream.url)
    discard_partial(partial)
    # Last-Modified proves nothing: it stays the same while the inserted ads change.
    etag = stream.headers.get("ETag")
    if etag and not etag.startswith("W/") and stream.size_bytes:
        note = _Note(_resource(url), etag, stream.size_bytes)
        replace_bytes(_note_path(partial), json.dumps(asdict(note)).encode())
    _append(stream, partial, progress)


def _append(stream: Stream, partial: Path, progress: Progress) -> None:
    task = progress.task("Downloading the audio", stream.size_bytes, "bytes")
    with task as advance, partial.open("ab") as file:
        for chunk in stream.chunks():
            advance(file.write(chunk))
        file.flush()
        os.fsync(file.fileno())


def _read_note(partial: Path) -> _Note | None:
    try:
        return _Note(**json.loads(_note_path(partial).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return None


def _note_path(partial: Path) -> Path:
    return partial.with_name(f"{partial.name}.resume")


def _resource(url: str) -> str:
    return hashlib.sha256(url.partition("?")[0].encode()).hexdigest()
