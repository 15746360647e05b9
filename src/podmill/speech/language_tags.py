"""The languages that can be transcribed, and the ways in which people and feeds name them."""

import re
from collections.abc import Mapping

from podmill.errors import InvalidValue

ENGLISH = "en"

_NAMES = """
    af:afrikaans am:amharic ar:arabic as:assamese az:azerbaijani ba:bashkir be:belarusian
    bg:bulgarian bn:bengali bo:tibetan br:breton bs:bosnian ca:catalan cs:czech cy:welsh da:danish
    de:german el:greek en:english es:spanish et:estonian eu:basque fa:persian fi:finnish
    fo:faroese fr:french gl:galician gu:gujarati ha:hausa haw:hawaiian he:hebrew hi:hindi
    hr:croatian ht:haitian hu:hungarian hy:armenian id:indonesian is:icelandic it:italian
    ja:japanese jw:javanese ka:georgian kk:kazakh km:khmer kn:kannada ko:korean la:latin
    lb:luxembourgish ln:lingala lo:lao lt:lithuanian lv:latvian mg:malagasy mi:maori mk:macedonian
    ml:malayalam mn:mongolian mr:marathi ms:malay mt:maltese my:myanmar ne:nepali nl:dutch
    nn:nynorsk no:norwegian oc:occitan pa:punjabi pl:polish ps:pashto pt:portuguese ro:romanian
    ru:russian sa:sanskrit sd:sindhi si:sinhala sk:slovak sl:slovenian sn:shona so:somali
    sq:albanian sr:serbian su:sundanese sv:swedish sw:swahili ta:tamil te:telugu tg:tajik th:thai
    tk:turkmen tl:tagalog tr:turkish tt:tatar uk:ukrainian ur:urdu uz:uzbek vi:vietnamese
    yi:yiddish yo:yoruba zh:chinese
"""
_CODES = {name: code for code, name in re.findall(r"(\w+):(\w+)", _NAMES)}
LANGUAGE_NAMES = {code: name.title() for name, code in _CODES.items()}

LANGUAGES = frozenset(_CODES.values())
"""Whisper's codes, which are those of ISO 639-1 but for `jw` and `haw`."""

_CODES |= {code: code for code in LANGUAGES}
_CODES |= {"fil": "tl", "in": "id", "iw": "he", "jv": "jw", "nb": "no"}

_EASILY_CONFUSED = "af nl, be ru uk, bs hr mk sl sr, ca es gl pt, cs sk, da nn no sv, hi ur, id ms"
_RELATIVES = {code: it.split() for it in _EASILY_CONFUSED.split(",") for code in it.split()}


def chance_of(language: str, chances: Mapping[str, float]) -> float:
    """Of `language`, or a close relative that a model may take it for."""
    return sum(chances.get(it, 0) for it in _RELATIVES.get(language, [language]))


def language_of_tag(tag: str | None) -> str | None:
    """Read `pt-BR` or `Portuguese` as one of `LANGUAGES`; None if it names none of them."""
    return _CODES.get(re.split(r"[-_ ]", (tag or "").strip().lower())[0])


def require_language(tag: str) -> str:
    if code := language_of_tag(tag):
        return code
    raise InvalidValue(
        f"{tag!r} is not a language that Podmill can transcribe. Give a code such as en or de, "
        "or none to have the language detected."
    )
