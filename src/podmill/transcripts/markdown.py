"""A transcript as Markdown, for note-taking apps and static sites."""

import re
from collections.abc import Callable, Mapping
from urllib.parse import quote

import yaml

from podmill.timecodes import format_clock
from podmill.transcripts.model import Transcript
from podmill.transcripts.write import paragraphs

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$#{]|&(?=#?\w+;)|^[-+=]|==|%%")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def write_markdown(
    transcript: Transcript,
    front_matter: Mapping[str, object],
    url_at: Callable[[float], str | None] = lambda _: None,
) -> str:
    """Each paragraph begins with its time, as a link if `url_at` has one, and any new speaker."""
    names = list(dict.fromkeys(it.speaker for it in transcript.segments if it.speaker))
    facts = {**front_matter, "language": transcript.language, "speakers": names}
    given = {name: value for name, value in facts.items() if value}
    head = yaml.safe_dump(given, allow_unicode=True, sort_keys=False, width=2**31)
    blocks, speaker = [f"---\n{head if given else ''}---"], None
    for it in paragraphs(transcript.segments):
        label = f"**{_escape(it.speaker)}:**" if it.speaker and it.speaker != speaker else ""
        time = "" if it.start_s is None else _time(it.start_s, url_at(it.start_s))
        blocks.append(" ".join(filter(None, [time, label, _escape(it.text)])))
        speaker = it.speaker
    return "\n\n".join(blocks) + "\n"


def _time(time_s: float, url: str | None) -> str:
    clock = format_clock(time_s)
    return f"[{clock}]({quote(url, safe='%/:?#&=+,;@!$~')})" if url else f"({clock})"


def _escape(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
