"""Media files that arrive in the place of a document, known by their first bytes."""

import re

_MEDIA = re.compile(
    rb"(?P<audio>ID3[\x02-\x04]|\xff[\xe2\xe3\xf0-\xfd]|OggS\0|fLaC[\0\x80]|RIFF....(?:WAVE|AVI )"
    rb"|\0...ftyp|\x1aE\xdf\xa3)"
    rb"|\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP",
    re.DOTALL,
)


def is_audio_or_video(data: bytes) -> bool:
    return bool((media := _MEDIA.match(data)) and media["audio"])


def media_kind(data: bytes) -> str | None:
    """Words that finish the sentence "This is ...", or None if it is no sound or picture."""
    if media := _MEDIA.match(data):
        return "audio or video" if media["audio"] else "an image"
    return None
