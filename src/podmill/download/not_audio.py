"""Saying what a host gave in place of audio."""

import re
from pathlib import Path

from podmill.errors import AudioError, AudioTooLong, NoAudioYet
from podmill.files import disk_errors

_OPENING_BYTES = 2048

# By how the file begins. The first that matches counts.
_NEVER_AUDIO = {
    rb"\s*#EXTM3U.*#EXT-X-": "an HLS playlist, which is a stream that Podmill cannot download",
    rb".*<MPD[\s>]": "a DASH playlist, which is a stream that Podmill cannot download",
    rb"\s*(#EXTM3U|\[playlist\]|<asx|https?://)": "a playlist",
    rb"%PDF-": "a PDF document",
    rb"PK\x03\x04": "a ZIP archive",
    rb"d\d+:(announce|info|comment|created)": "a torrent file",
    rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF....WEBP": "a picture",
}
_MAYBE_TEMPORARY = {
    rb"\s*\Z": "an empty file",
    rb"\s*<.*(doctype html|<html|html>|<body|<head|<h1)": "a web page",
    rb"\s*[<{\[]|[^\x00-\x08\x0e-\x1f]*\Z": "a text, such as an error message",
}


def explain_not_audio(path: Path, source: str, error: AudioError) -> AudioError:
    """The error to show for a download from `source`, given the one that reading it raised."""
    if isinstance(error, AudioTooLong):
        return AudioTooLong(str(error).replace(str(path), f"The audio from {source}"))
    with disk_errors(path), path.open("rb") as file:
        opening = file.read(_OPENING_BYTES).removeprefix(b"\xef\xbb\xbf")
    for kind, marks in ((AudioError, _NEVER_AUDIO), (NoAudioYet, _MAYBE_TEMPORARY)):
        for mark, name in marks.items():
            if re.match(mark, opening, re.DOTALL | re.IGNORECASE):
                return kind(f"{source} did not give audio, but {name}.")
    # An MP4 file that is still being uploaded cannot be read either.
    cause = str(error).replace(str(path), "The file")
    return NoAudioYet(f"{source} did not give audio that can be read. {cause}")
