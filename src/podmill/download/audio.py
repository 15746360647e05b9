"""Streaming audio to disk, and resuming only where the host proves that the file is the same.

Hosts insert different ads into each request, so two downloads of one address must not be joined
on trust. While a download is unfinished, a record beside it holds what the proof needs.
"""

import hashlib
import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from http import HTTPStatus
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from podmill.download.not_audio import explain_not_audio
from podmill.errors import AudioError
from podmill.files import disk_errors, replace_bytes
from podmill.net.client import Scope
from podmill.net.errors import BodyCutShort, HttpStatusError
from podmill.net.policy import AUDIO, Purpose
from podmill.net.redact import redact_url
from podmill.net.response import Stream, is_whole
from podmill.progress import SILENT, Progress

if TYPE_CHECKING:
    from podmill.audio.container import AudioInfo

# Ranges count bytes as they are sent, so compression would make them meaningless.
_UNCOMPRESSED = {"Accept-Encoding": "identity"}
_OVERLAP_BYTES = 4096
"""Asked for again and compared, since some hosts keep an ETag while the ads change."""
CRAWL_S, _CRAWL_SHARE = 30, 0.2
"""A download that has less than this share after this long gets one new connection."""

_Request = Callable[[dict[str, str]], Stream]


class _SlowConnection(Exception):
    """Asks for a new connection, since it is often the connection that is slow, not the host."""


@dataclass(frozen=True, slots=True)
class _Remainder:
    """What is still to be written."""

    chunks: Iterator[bytes]
    size_bytes: int | None


@dataclass(frozen=True, slots=True)
class _ResumeRecord:
    resource: str
    """A digest of the address less its query, since an ETag is valid for one address only."""
    etag: str
    size_bytes: int


def download_audio(
    scope: Scope, url: str, partial: Path, *, progress: Progress = SILENT, purpose: Purpose = AUDIO
) -> "AudioInfo":
    """Leave the whole file, durably, at `partial`, for the caller to rename.

    Raises `NetworkError`, `DiskError` (`DiskFull` too) or, if the content is not audio,
    `AudioError`. What can be resumed stays for the next call; `discard_partial` removes it.
    """
    from podmill.audio.container import probe_audio

    def request(headers: dict[str, str]) -> Stream:
        with progress.task("Requesting the audio", None, "bytes") as advance:
            headers = _UNCOMPRESSED | headers
            return scope.stream("GET", url, headers=headers, purpose=purpose, advance=advance)

    with disk_errors(partial):
        try:
            try:
                _transfer(request, url, partial, progress, may_reconnect=True)
            except _SlowConnection:
                _transfer(request, url, partial, progress, may_reconnect=False)
        except BaseException:
            if not can_resume(partial):
                partial.unlink(missing_ok=True)
            raise
        _record_path(partial).unlink(missing_ok=True)
    try:
        return probe_audio(partial)
    except AudioError as error:
        explained = explain_not_audio(partial, redact_url(url), error)
        discard_partial(partial)
        raise explained from error


def can_resume(partial: Path) -> bool:
    return _record_path(partial).exists()


def discard_partial(partial: Path) -> None:
    with disk_errors(partial):
        _record_path(partial).unlink(missing_ok=True)
        partial.unlink(missing_ok=True)


def _transfer(
    request: _Request, url: str, partial: Path, progress: Progress, *, may_reconnect: bool
) -> None:
    with _resumed(request, url, partial) as rest:
        if rest is not None:
            return _append(rest, partial, progress, may_reconnect)
    with request({}) as stream:
        return _append(_begin_anew(stream, url, partial), partial, progress, may_reconnect)


@contextmanager
def _resumed(request: _Request, url: str, partial: Path) -> Iterator[_Remainder | None]:
    """What finishes an earlier download. None if there is none, or the answer does not fit it."""
    record = _read_record(partial)
    held_bytes = partial.stat().st_size if partial.exists() else 0
    if (
        record is None
        or record.resource != _resource(url)
        or not 0 < held_bytes < record.size_bytes
    ):
        yield None
        return
    start = held_bytes - min(_OVERLAP_BYTES, held_bytes // 2)
    headers = {"Range": f"bytes={start}-", "If-Range": record.etag}
    with request(headers) as stream:
        # Some hosts honour Range and ignore If-Range, so the answer must repeat the ETag.
        proof = record.etag, f"bytes {start}-{record.size_bytes - 1}/{record.size_bytes}"
        if stream.status not in (HTTPStatus.PARTIAL_CONTENT, 416):
            yield _begin_anew(stream, url, partial)
        elif (stream.headers.get("ETag"), stream.headers.get("Content-Range")) != proof or (
            chunks := _past_overlap(stream.chunks(), partial, start)
        ) is None:
            yield None
        else:
            yield _Remainder(chunks, record.size_bytes - held_bytes)
            if partial.stat().st_size != record.size_bytes:
                raise BodyCutShort(f"{redact_url(url)} did not send the range that it promised.")


def _past_overlap(chunks: Iterator[bytes], partial: Path, start: int) -> Iterator[bytes] | None:
    """The chunks that follow what we hold from `start` on. None if they do not begin with that."""
    with partial.open("rb") as file:
        file.seek(start)
        overlap = file.read()
    opening = b""
    while len(opening) < len(overlap) and (chunk := next(chunks, None)):
        opening += chunk
    return chain([opening[len(overlap) :]], chunks) if opening.startswith(overlap) else None


def _begin_anew(stream: Stream, url: str, partial: Path) -> _Remainder:
    if not is_whole(stream.status):
        raise HttpStatusError(stream.status, stream.url)
    discard_partial(partial)
    # Last-Modified proves nothing: it stays the same while the inserted ads change.
    etag = stream.headers.get("ETag")
    if etag and not etag.startswith("W/") and stream.size_bytes:
        record = _ResumeRecord(_resource(url), etag, stream.size_bytes)
        replace_bytes(_record_path(partial), json.dumps(asdict(record)).encode())
    return _Remainder(stream.chunks(), stream.size_bytes)


def _append(rest: _Remainder, partial: Path, progress: Progress, may_reconnect: bool) -> None:
    task = progress.task("Downloading the audio", rest.size_bytes, "bytes")
    began_at, written_bytes = time.monotonic(), 0
    # Only a download that can be resumed loses nothing by another connection.
    least_bytes = (
        (rest.size_bytes or 0) * _CRAWL_SHARE if may_reconnect and can_resume(partial) else 0
    )
    with task as advance, partial.open("ab") as file:
        for chunk in rest.chunks:
            advance(file.write(chunk))
            written_bytes += len(chunk)
            if written_bytes < least_bytes and time.monotonic() - began_at > CRAWL_S:
                raise _SlowConnection
        file.flush()
        os.fsync(file.fileno())


def _read_record(partial: Path) -> _ResumeRecord | None:
    try:
        return _ResumeRecord(**json.loads(_record_path(partial).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return None


def _record_path(partial: Path) -> Path:
    return partial.with_name(f"{partial.name}.resume")


def _resource(url: str) -> str:
    return hashlib.sha256(url.partition("?")[0].encode()).hexdigest()
