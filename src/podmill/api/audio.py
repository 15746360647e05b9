"""Serving an edition, and noticing when an app has taken the whole of it."""

import asyncio
import secrets
from contextlib import suppress
from email.utils import formatdate
from typing import BinaryIO

from fastapi import Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.types import Receive, Scope, Send

from podmill.api.conditions import failed_condition
from podmill.api.downloads import Downloads
from podmill.api.ranges import wanted_ranges
from podmill.errors import PodmillError
from podmill.library.media.files import HeldAudio
from podmill.library.publishing.service import NewAudio
from podmill.recipe import Piece, Recipe

_CHUNK_BYTES = 512 * 1024
_PROBE_HANGS_UP_S = 0.25


class AudioResponse(Response):
    """Answers HEAD, ranges and conditions from a recipe, which Starlette's `FileResponse` cannot.

    A HEAD with a range gets 206, though RFC 9110 asks for 200: that is how `curl -I -r` and
    `podmill doctor` check for ranges without downloading, and nginx answers the same.
    """

    def __init__(self, audio: HeldAudio) -> None:
        super().__init__()
        self._audio, self._modified_at = audio, int(audio.path.stat().st_mtime)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asked, edition = Headers(scope=scope), self._audio.edition
        etag, modified = f'"{edition.id}"', formatdate(self._modified_at, usegmt=True)
        headers = {"ETag": etag, "Cache-Control": "private, max-age=31536000, immutable"}
        ranges = wanted_ranges(asked, edition.size_bytes, (etag, modified))
        if status := failed_condition(asked, etag, self._modified_at):
            bare = Response(None, status, headers if status == 304 else None)
            await bare(scope, receive, send)
        elif ranges == []:
            refusal = Response(None, 416, {"Content-Range": f"bytes */{edition.size_bytes}"})
            await refusal(scope, receive, send)
        else:
            headers |= {"Last-Modified": modified, "Accept-Ranges": "bytes"}
            await self._send(ranges, headers, scope, receive, send)

    async def _send(
        self,
        ranges: list[range] | None,
        headers: dict[str, str],
        scope: Scope,
        receive: Receive,
        send: Send,
    ) -> None:
        body, described = self._body(ranges)
        self.init_headers(headers | described | {"Content-Length": str(body.size_bytes)})
        with self._audio.path.open("rb") as file:
            start = {"status": 206 if ranges else 200, "headers": self.raw_headers}
            await send({"type": "http.response.start", **start})
            if scope["method"] == "HEAD":
                await send({"type": "http.response.body"})
                return
            offset = 0 if ranges is None else ranges[0].start if len(ranges) == 1 else None
            await self._send_body(body, file, offset, receive, send)

    def _body(self, ranges: list[range] | None) -> tuple[Recipe, dict[str, str]]:
        recipe, edition = self._audio.recipe, self._audio.edition

        def describe(part: range) -> dict[str, str]:
            content_range = f"bytes {part.start}-{part.stop - 1}/{edition.size_bytes}"
            return {"Content-Type": edition.media_type, "Content-Range": content_range}

        if ranges is None:
            return recipe, {"Content-Type": edition.media_type}
        if len(ranges) == 1:
            return recipe.part(ranges[0]), describe(ranges[0])
        boundary = secrets.token_hex(13)
        pieces: list[Piece] = []
        for part in ranges:
            fields = "".join(f"{name}: {value}\r\n" for name, value in describe(part).items())
            pieces += [f"--{boundary}\r\n{fields}\r\n".encode(), *recipe.part(part).pieces, b"\r\n"]
        body = Recipe((*pieces, f"--{boundary}--".encode()))
        return body, {"Content-Type": f"multipart/byteranges; boundary={boundary}"}

    async def _send_body(
        self, body: Recipe, file: BinaryIO, offset: int | None, receive: Receive, send: Send
    ) -> None:
        """`offset` is where in the edition the body begins, if it is one stretch of it."""
        hung_up = asyncio.create_task(_wait_for_disconnect(receive))
        chunks, left_bytes = body.read(file, _CHUNK_BYTES), body.size_bytes
        try:
            while left_bytes:
                chunk = await run_in_threadpool(next, chunks)
                if offset is not None:
                    await self._count(offset, offset := offset + len(chunk), hung_up)
                if hung_up.done():
                    return  # The server would go on accepting bytes, and drop them.
                left_bytes -= len(chunk)
                await send(
                    {"type": "http.response.body", "body": chunk, "more_body": left_bytes > 0}
                )
        finally:
            hung_up.cancel()

    async def _count(self, start: int, end: int, hung_up: asyncio.Task[None]) -> None:
        """Called for each stretch just before it is sent."""


class CountedAudioResponse(AudioResponse):
    """Marks a download when this and earlier replies have given one listener every byte."""

    def __init__(self, new: NewAudio, downloads: Downloads) -> None:
        super().__init__(new.audio)
        self._downloads, self._on_whole = downloads, new.mark_downloaded
        self._name = f"{new.listener_id}/{new.audio.edition.id}"

    async def _count(self, start: int, end: int, hung_up: asyncio.Task[None]) -> None:
        name, size_bytes = self._name, self._audio.edition.size_bytes
        if hung_up.done():
            return
        if not self._downloads.would_complete(name, start, end, size_bytes):
            self._downloads.record(name, start, end)
            return
        # Socket buffers swallow megabytes, so a probe that reads a little and hangs up can look
        # like a whole download. Give it a moment to hang up before the last bytes go.
        await asyncio.wait([hung_up], timeout=_PROBE_HANGS_UP_S)
        if not hung_up.done():
            self._downloads.forget(name)
            with suppress(PodmillError):  # A full disk must not stop the episode from playing.
                await run_in_threadpool(self._on_whole)


async def _wait_for_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
