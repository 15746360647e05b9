"""Chapters in an ID3v2 tag, and the tag that a cut should carry."""

# Mutagen's frames have no annotations.
# mypy: allow-untyped-calls

import io
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mutagen import MutagenError, id3

from podmill.audio.mp3_scan import ID3_HEADER_SIZE, id3_size
from podmill.chapters.model import Chapter
from podmill.errors import AudioError
from podmill.files import disk_errors
from podmill.timemap import TimeMap

MAX_TAGS_BYTES = 64 * 1024 * 1024

# Seek tables, timed lyrics and iTunes' sample counts describe the uncut audio.
_TIME_BOUND_FRAMES = (
    *("CHAP", "CTOC", "TLEN", "TSIZ"),
    *("ASPI", "MLLT", "POSS", "SEEK", "ETCO", "SYLT", "SYTC"),
)
_GAPLESS_NOTE = ":iTunSMPB"
_TABLE_SIZE = 255
"""The most entries that one table of contents can count."""


def read_leading_id3(path: Path) -> list[bytes]:
    """The ID3v2 tags that a file begins with. Some editors add theirs before the one they find."""
    tags, total_bytes = [], 0
    with disk_errors(path), path.open("rb") as file:
        while size := id3_size(head := file.read(ID3_HEADER_SIZE)):
            total_bytes += size
            if total_bytes > MAX_TAGS_BYTES:
                limit = f"{MAX_TAGS_BYTES // 2**20} MiB"
                raise AudioError(f"{path} has more than the limit of {limit} of ID3 tags.")
            tags.append(head + file.read(size - ID3_HEADER_SIZE))
    return tags


def parse_id3(data: bytes) -> Any:
    """The tag in its own version; None if there is none, or none that can be read."""
    try:
        return id3.ID3(io.BytesIO(data), translate=False, load_v1=False)
    except MutagenError:
        return None


def id3_chapters(tag: Any) -> list[Chapter]:
    listed = {child for table in tag.getall("CTOC") for child in table.child_element_ids}
    return [
        Chapter(
            start_s=frame.start_time / 1000,
            title=_title(frame),
            end_s=frame.end_time / 1000 if frame.start_time < frame.end_time < 2**32 - 1 else None,
            url=next((link.url for link in frame.sub_frames.getall("WXXX")), None) or None,
            hidden=bool(listed) and frame.element_id not in listed,
        )
        for frame in _chapter_frames(tag)
    ]


def rewrite_id3(
    tags: Sequence[bytes], chapters: Sequence[Chapter], time_map: TimeMap, duration_s: float
) -> bytes:
    """The tags, with these chapters in the first. One that holds no times stays byte for byte."""
    return b"".join(
        _rewrite_tag(data, () if index else chapters, time_map, duration_s)
        for index, data in enumerate(tags or [b""])
    )


def _rewrite_tag(
    data: bytes, chapters: Sequence[Chapter], time_map: TimeMap, duration_s: float
) -> bytes:
    tag = parse_id3(data)
    if not chapters and not (tag and _time_bound_keys(tag)):
        return data
    tag = tag or id3.ID3()
    return id3_bytes(tag, retime_id3(tag, chapters, time_map, duration_s))


def id3_bytes(tag: Any, version: int) -> bytes:
    """The tag as it is stored, in this minor version. Its chapters are taken out of `tag`."""
    # Mutagen would write them in order of size, and FFmpeg lists chapters as they lie in the file.
    ordered = _chapter_frames(tag)
    tag.delall("CHAP")
    body = b"".join(_frame_bytes(it, version) for it in (tag, *map(_tag_of, ordered)))
    size = id3.BitPaddedInt.to_str(len(body), width=4)
    return b"ID3%c\0\0%b%b" % (version, size, body) if body else b""  # A tag may not be empty.


def _tag_of(frame: Any) -> Any:
    tag = id3.ID3()
    tag.add(frame)
    return tag


def _frame_bytes(tag: Any, version: int) -> bytes:
    output = io.BytesIO()
    tag.save(output, v1=0, v2_version=version, v23_sep=None, padding=lambda _: 0)
    return output.getvalue()[ID3_HEADER_SIZE:]


def retime_id3(tag: Any, chapters: Sequence[Chapter], time_map: TimeMap, duration_s: float) -> int:
    """Give `tag` the cut's chapters, each with an end. Return the minor version to save it as."""
    version = 4 if tag and tag.version >= (2, 4) else 3
    if tag.version < (2, 3):
        tag.update_to_v23()  # Version 2.2 names a picture's type in another way.
    originals = _chapter_frames(tag)
    had_length = "TLEN" in tag
    for key in _time_bound_keys(tag):
        del tag[key]
    if had_length:
        tag.add(id3.TLEN(text=str(round(duration_s * 1000))))
    for number, chapter in enumerate(chapters):
        extras = _extras(originals, chapter.title, time_map.to_original(chapter.start_s))
        tag.add(_chapter_frame(f"chp{number}", chapter, extras))
    _add_tables(tag, [f"chp{n}" for n, chapter in enumerate(chapters) if not chapter.hidden])
    return version


def _time_bound_keys(tag: Any) -> list[str]:
    return [key for key in tag if key.startswith(_TIME_BOUND_FRAMES) or _GAPLESS_NOTE in key]


def _chapter_frames(tag: Any) -> list[Any]:
    return sorted(tag.getall("CHAP"), key=lambda frame: frame.start_time)


def _title(frame: Any) -> str:
    return " ".join(text for title in frame.sub_frames.getall("TIT2") for text in title.text)


def _extras(originals: Sequence[Any], title: str, start_s: float) -> list[Any]:
    """The artwork, description and so on of the original's chapter with this title and time."""
    begun = bisect_right(originals, start_s * 1000 + 1, key=lambda frame: frame.start_time)
    # A few are tried, because hidden chapters may begin within a listed one.
    for frame in reversed(originals[max(0, begun - 16) : begun]):
        if _title(frame) == title:
            return [it for it in frame.sub_frames.values() if it.FrameID not in ("TIT2", "WXXX")]
    return []


def _chapter_frame(element_id: str, chapter: Chapter, extras: list[Any]) -> Any:
    parts = [id3.TIT2(encoding=id3.Encoding.UTF16, text=chapter.title), *extras]
    if chapter.url:
        # The frame holds only Latin-1, and an address means the same when it is escaped.
        url = "".join(chr(byte) if byte < 128 else f"%{byte:02X}" for byte in chapter.url.encode())
        parts.append(id3.WXXX(encoding=id3.Encoding.LATIN1, desc="chapter url", url=url))
    return id3.CHAP(
        element_id=element_id,
        start_time=round(chapter.start_s * 1000),
        end_time=round((chapter.end_s or chapter.start_s) * 1000),
        sub_frames=parts,
    )


def _add_tables(tag: Any, entries: list[str]) -> None:
    """Add one table of contents, or a tree of them for more entries than one holds."""
    ordered = id3.CTOCFlags.ORDERED
    tables = 0
    while len(entries) > _TABLE_SIZE:
        pages = [entries[n : n + _TABLE_SIZE] for n in range(0, len(entries), _TABLE_SIZE)]
        entries = [f"toc{tables + n}" for n in range(len(pages))]
        tables += len(pages)
        for element_id, page in zip(entries, pages, strict=True):
            tag.add(id3.CTOC(element_id=element_id, flags=ordered, child_element_ids=page))
    if entries:
        top = ordered | id3.CTOCFlags.TOP_LEVEL
        tag.add(id3.CTOC(element_id="toc", flags=top, child_element_ids=entries))
