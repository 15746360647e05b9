"""Telling "Ada: Hello" from "Note: this is an ordinary colon"."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from typing import NamedTuple

from podmill.transcripts.prose import ends_sentence, width

_NUMBERED = re.compile(r"(?i:speaker|spk)(?:[ _-]?\d{1,3}|[ _-][A-Z])")
_LABEL = re.compile(
    r"(?:>> ?|[-–] ?)?"
    rf"(?:\[(?P<bracketed>[^][:]{{1,60}})\](?P<colon>:)?|\((?P<numbered>{_NUMBERED.pattern})\):?"
    r"|(?P<bare>[^\W_][^:：]{0,59}?) ?(?::(?= |$)|：)) ?"
)
_ASIDE = re.compile(r" ?[(\[][^()]*[)\]]$")
_NOT_IN_NAMES = re.compile(r'[!?;"“”<>=，。、！？]|\w{5}\. ')
_PARTICLE = re.compile("al|and|bin|d[aeiu]|de[lnr]|dos|el|l[ae]|te[nr]|v[ao]n|y")
_ORDINARY = re.compile(
    r"(?:notes?|nb|ps|warning|caution|important|attention|disclaimer|update|edit|correction|error"
    r"|reminder|remember|examples?|tip|hint|spoiler|alert|fact|news|breaking|question|answer"
    r"|problem|solution|result|reason|summary|conclusion|lesson|rule|step|part|chapter|section"
    r"|number|option|episode|season|title|subject|topics?|date|time|duration|source|links?"
    r"|website|e-?mail|keywords|speakers|transcript(?:ion)?|quote|first|second|third|finally|next"
    r"|one|two|three|today|tomorrow|also|and|but|so|well|okay|ok|yes|no|look|listen|now|again"
    r"|plus|anyway|actually|basically|honestly|seriously|meaning|translation|bonus"
    r"|hinweis|achtung|beispiel|frage|antwort|fazit|aber|und|nota|ejemplo|pregunta|remarque"
    r"|exemple|注意?|例如?|比如)",
    re.IGNORECASE,
)


class Label(NamedTuple):
    name: str
    rest: str


def is_name(text: str) -> bool:
    """Whether text is written as names are: "Ada", "Dr. van Dyke", "SPEAKER_01", "田中"."""
    if _NUMBERED.fullmatch(text):
        return True
    if not could_be_name(text):
        return False
    words = _ASIDE.sub("", text).split()
    if text.lower() == text.upper():
        # A script without capitals gives no sign but brevity.
        return len(words) <= 2 and width(text) <= 14
    return not any(word[0].islower() for word in words if not _PARTICLE.fullmatch(word))


def could_be_name(text: str) -> bool:
    """Whether text might be a name as people type theirs into a call: "ada l"."""
    words = _ASIDE.sub("", text).split() if len(text) <= 60 else []
    if not 0 < len(words) <= 5 or _NOT_IN_NAMES.search(text) or not any(map(str.isalpha, text)):
        return False
    is_role = words[0].lower() in ("speaker", "guest", "host") and len(words) == 2
    return is_role or not (
        _ORDINARY.fullmatch(words[0].rstrip(",")) or _ORDINARY.fullmatch(words[-1])
    )


def split_label(text: str) -> Label | None:
    """Split off what may be a speaker's label. Only the whole file can tell if it is one."""
    match = _LABEL.match(text) if ":" in text or "：" in text or text[:1] in "[(" else None
    if match is None:
        return None
    name = (match["bracketed"] or match["numbered"] or match["bare"]).strip()
    is_sound = match["bracketed"] and not match["colon"] and not _NUMBERED.fullmatch(name)
    return Label(name, text[match.end() :]) if not is_sound and could_be_name(name) else None


def find_labels(texts: Sequence[str], known: Set[str] = frozenset()) -> list[Label | None]:
    """For each cue or line of one file, the speaker's label that opens it, if one does.

    `known` are the speakers that the file names in some other way.
    """
    candidates = {index: label for index, text in enumerate(texts) if (label := split_label(text))}
    speakers = known | _certain_speakers(candidates, len(texts))

    def opens_sentence(index: int) -> bool:
        runs_on = index > 0 and texts[index - 1][-1:].islower()
        return not runs_on and not candidates[index].rest[:1].islower()

    # Where speakers change only between sentences, "we saw / Alien: Romulus" is no change.
    keeps_sentences = sum(map(ends_sentence, texts)) > 1 and all(
        opens_sentence(index) for index, label in candidates.items() if label.name in speakers
    )
    labels: list[Label | None] = [None] * len(texts)
    for index, label in candidates.items():
        is_guest = (
            speakers and is_name(label.name) and (opens_sentence(index) or not keeps_sentences)
        )
        if label.name in speakers or is_guest:
            labels[index] = label
    return labels


def _certain_speakers(candidates: dict[int, Label], text_count: int) -> set[str]:
    """The names that are numbered, open the file or keep coming back."""
    counts = Counter(label.name for label in candidates.values())
    first = next((label.name for index, label in candidates.items() if index < 3), None)
    is_dense = len(candidates) * 2 > text_count
    regulars = {
        name
        for name, count in counts.items()
        if count > 1 and (is_name(name) or is_dense or name == first)
    }
    if first and (first in regulars or is_name(first)):
        regulars.add(first)
    elif sum(counts[name] for name in regulars) < 3:
        regulars.clear()
    return regulars | set(filter(_NUMBERED.fullmatch, counts))
