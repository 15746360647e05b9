"""The files that lie beside an audio file and belong to it: its transcripts and its pictures."""

import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from podmill.audio.formats import EXTENSIONS

_TRANSCRIPTS = (".vtt", ".srt", ".json")
_PICTURES = (".jpg", ".jpeg", ".png", ".webp")
_COVER_NAMES = ("cover", "folder", "poster", "front")
# As in `episode.en.vtt`, `episode.pt-BR.srt` and `episode.mp3.vtt`.
_QUALIFIER = re.compile(r"\.[a-z][a-z0-9]{1,2}(-[A-Za-z]{2,4})?$")


class Sidecars:
    """Those of one folder, which is listed once however many episodes it holds."""

    def __init__(self, folder: Path) -> None:
        files: list[Path] = []
        with suppress(OSError):  # A file can be readable in a folder that cannot be listed.
            files = sorted(folder.iterdir())
        episodes = {it.stem for it in files if it.suffix.lower() in EXTENSIONS}
        self._by_stem = defaultdict[str, list[Path]](list)
        for file in files:
            stem = file.stem if file.stem in episodes else _QUALIFIER.sub("", file.stem)
            self._by_stem[stem].append(file)
        self.covers = [
            it for it in _with_suffix(files, _PICTURES) if it.stem.lower() in _COVER_NAMES
        ]

    def transcripts_of(self, audio: Path) -> list[Path]:
        """The likeliest to be in the spoken language first: `a.vtt` before `a.de.vtt`."""
        found = _with_suffix(self._by_stem[audio.stem], _TRANSCRIPTS)
        return sorted(found, key=lambda it: it.stem != audio.stem)

    def pictures_of(self, audio: Path) -> list[Path]:
        return _with_suffix(self._by_stem[audio.stem], _PICTURES)


def _with_suffix(files: list[Path], suffixes: tuple[str, ...]) -> list[Path]:
    return [it for it in files if it.suffix.lower() in suffixes and it.is_file()]
