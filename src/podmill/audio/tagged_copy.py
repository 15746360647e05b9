"""Writing a copy of audio with the tags by which a media server or a car stereo files it."""

# Mutagen's frames have no annotations.
# mypy: allow-untyped-calls

import base64
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO

import mutagen
from mutagen import flac, id3, mp4

from podmill.audio.container import identify_audio
from podmill.audio.formats import ADTS, MP2, MP3
from podmill.audio.id3 import id3_bytes, parse_id3, retime_id3
from podmill.audio.mp3_scan import ID3_HEADER_SIZE, id3_size
from podmill.chapters.model import Chapter
from podmill.recipe import Recipe
from podmill.timemap import TimeMap

log = logging.getLogger(__name__)

# For each Vorbis comment, the ID3 frame and the MP4 item that mean the same.
_NAMES = {
    "title": ("TIT2", "\xa9nam"),
    "album": ("TALB", "\xa9alb"),
    "artist": ("TPE1", "\xa9ART"),
    "albumartist": ("TPE2", "aART"),
    "genre": ("TCON", "\xa9gen"),
    "date": ("TDRC", "\xa9day"),
    "comment": ("COMM", "\xa9cmt"),
    "tracknumber": ("TRCK", "trkn"),
    "discnumber": ("TPOS", "disk"),
}
_LARGEST_NUMBER = 0xFFFF
"""What MP4 can hold."""


@dataclass(frozen=True, slots=True)
class Tags:
    title: str
    show: str
    author: str
    published: date | None
    season: int | None
    number: int | None
    notes: str
    chapters: Sequence[Chapter]
    """Each with an end. They are written to ID3 only: other formats keep those that they have."""
    duration_s: float

    def texts(self) -> dict[str, str]:
        numbers = {"tracknumber": self.number, "discnumber": self.season}
        values = {
            "title": self.title,
            "album": self.show,
            "artist": self.author,
            "albumartist": self.author,
            "genre": "Podcast",
            "date": self.published,
            "comment": self.notes,
        } | {name: it for name, it in numbers.items() if it and 0 < it <= _LARGEST_NUMBER}
        return {name: str(it) for name, it in values.items() if it}


def write_tagged_copy(
    source: Path, recipe: Recipe, destination: Path, tags: Tags, cover: bytes | None
) -> None:
    """Write the bytes of `recipe`, with these tags in place of their namesakes.

    `cover` is a JPEG, for audio that has no picture. Raises `OSError`, and as `open_audio` does.
    """
    has_leading_id3 = identify_audio(source).format in (MP3, MP2, ADTS)
    with source.open("rb") as original, destination.open("wb") as copy:
        if has_leading_id3:
            tag, recipe = _split_off_id3(recipe, original)
            _tag_id3(tag, tags, cover)
            copy.write(id3_bytes(tag, 3))
        copy.writelines(recipe.read(original))
    if not has_leading_id3:
        try:
            _tag_in_place(destination, tags, cover)
        except mutagen.MutagenError as error:
            if error.args and isinstance(error.args[0], OSError):
                raise error.args[0] from error
            log.warning("%s keeps its own tags, which cannot be changed: %s", tags.title, error)


def _split_off_id3(recipe: Recipe, source: BinaryIO) -> tuple[Any, Recipe]:
    """The first leading tag, or an empty one, and the bytes that follow them all."""

    def read(start: int, size: int) -> bytes:
        return b"".join(recipe.part(range(start, start + size)).read(source))

    tag, start = None, 0
    while size := id3_size(read(start, ID3_HEADER_SIZE)):
        tag, start = tag or parse_id3(read(start, size)), start + size
    return tag or id3.ID3(), recipe.part(range(start, recipe.size_bytes))


def _tag_in_place(path: Path, tags: Tags, cover: bytes | None) -> None:
    file: Any = mutagen.File(path)
    if file is None:  # Mutagen does not know Matroska.
        return
    if file.tags is None:
        file.add_tags()
    options = {}
    if isinstance(file.tags, id3.ID3):
        _tag_id3(file.tags, tags, cover)
        options = {"v2_version": 3}
    elif isinstance(file, mp4.MP4):
        _tag_mp4(file.tags, tags, cover)
    else:
        _tag_comments(file, tags, cover)
    file.save(**options)


def _tag_id3(tag: Any, tags: Tags, cover: bytes | None) -> None:
    """Leaves it in version 2.3, since many car stereos read no later one."""
    tag.update_to_v24()
    if tags.chapters:
        retime_id3(tag, tags.chapters, TimeMap(), tags.duration_s)
    for name, text in tags.texts().items():
        frame_id = _NAMES[name][0]
        tag.setall(frame_id, [getattr(id3, frame_id)(encoding=id3.Encoding.UTF16, text=text)])
    if cover and not tag.getall("APIC"):
        front = id3.PictureType.COVER_FRONT
        tag.add(id3.APIC(encoding=id3.Encoding.LATIN1, mime="image/jpeg", type=front, data=cover))
    tag.update_to_v23()


def _tag_mp4(items: Any, tags: Tags, cover: bytes | None) -> None:
    for name, text in tags.texts().items():
        items[_NAMES[name][1]] = [(int(text), 0) if name.endswith("number") else text]
    if cover:
        items.setdefault("covr", [mp4.MP4Cover(cover)])


def _tag_comments(file: Any, tags: Tags, cover: bytes | None) -> None:
    file.update(tags.texts())
    if cover and not (getattr(file, "pictures", None) or "metadata_block_picture" in file):
        picture = flac.Picture()
        picture.type, picture.mime, picture.data = id3.PictureType.COVER_FRONT, "image/jpeg", cover
        if isinstance(file, flac.FLAC):
            file.add_picture(picture)
        else:
            file["metadata_block_picture"] = base64.b64encode(picture.write()).decode()
