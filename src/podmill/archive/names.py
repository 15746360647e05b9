"""Names of files and folders that Linux, macOS and Windows all accept."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from podmill.errors import InvalidValue
from podmill.slugs import numbered, slugify

# Together these stay far below 255 bytes a name, and leave room in Windows's 260 for a whole path.
MAX_TITLE_BYTES = 120
MAX_SUFFIX_BYTES = 40

REPORTS_FOLDER = "runs"
_DEVICES = r"con|prn|aux|nul|(?:com|lpt)\d"
_RESERVED_FOLDERS = re.compile(f"{REPORTS_FOLDER}|{_DEVICES}")
# What Windows forbids, controls, and the marks that could make a name read backwards.
_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]')


def base_name(number: int, title: str) -> str:
    """An episode's file name, without a run suffix or an extension."""
    return f"{number:04d} - {_make_safe(title, MAX_TITLE_BYTES) or 'Untitled'}"


def safe_name(title: str, otherwise: str) -> str:
    """A title as the whole name of a file or folder, which is neither hidden nor a device."""
    name = _make_safe(title, MAX_TITLE_BYTES).lstrip(". ") or otherwise
    return f"_{name}" if re.fullmatch(rf"(?i)(?:{_DEVICES})(?:\..*)?", name) else name


@dataclass(frozen=True, slots=True)
class RunSuffix:
    """With --run-id, every new file gets the suffix. Without, only one whose name is taken."""

    text: str
    always: bool

    @classmethod
    def of(cls, run_id: str | None, started_at: datetime) -> "RunSuffix":
        if run_id in (None, "auto"):
            return cls(f"{started_at:%Y%m%d-%H%M%S}", always=run_id is not None)
        text = _make_safe(str(run_id), MAX_SUFFIX_BYTES).replace(" ", "_")
        if not text:
            raise InvalidValue(f"--run-id {run_id!r} holds nothing that can stand in a file name.")
        return cls(text, always=True)

    def file_names(self, base_name: str, extension: str) -> Iterator[str]:
        """The names that a new file may have, from the best."""
        if not self.always:
            yield f"{base_name}{extension}"
        yield from (f"{base_name}_{suffix}{extension}" for suffix in numbered(self.text))


def folder_names(title: str) -> Iterator[str]:
    """The names that a show's folder may have, from the best."""
    names = numbered(slugify(title) or "feed")
    return (name for name in names if not _RESERVED_FOLDERS.fullmatch(name))


def is_safe(name: str) -> bool:
    return not _UNSAFE.search(name)


def fold(name: str) -> str:
    """What is left of a name on a file system that ignores case and how accents are composed."""
    return unicodedata.normalize("NFC", name).casefold()


def _make_safe(text: str, max_bytes: int) -> str:
    words = _UNSAFE.sub(" ", unicodedata.normalize("NFC", text)).split()
    return " ".join(words).encode()[:max_bytes].decode(errors="ignore").rstrip(". ")
