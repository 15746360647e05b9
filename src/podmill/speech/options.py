"""What a user may choose: a model, or an endpoint. This module stays light."""

import os
from dataclasses import dataclass, field
from typing import Literal, get_args

from podmill.errors import InvalidValue, Unavailable
from podmill.speech.language_tags import ENGLISH, LANGUAGES

ModelChoice = Literal["default", "fast", "accurate"]

DEFAULT_ENDPOINT_MODELS = ("whisper-1", "gpt-transcribe")
"""Tried in order. The first gives the times of words, and self-hosted servers answer to its name.
OpenAI replaces it on 2027-02-26 with the second, which gives no times."""


@dataclass(frozen=True, slots=True)
class Endpoint:
    """A server with OpenAI's transcription API. `url` is its base, as in `https://host/v1`."""

    url: str
    model: str | None = None
    """None asks for the first of `DEFAULT_ENDPOINT_MODELS` that the server has."""
    api_key: str | None = field(default=None, repr=False)


class EndpointUnavailable(Unavailable):
    """The endpoint is away or busy, refuses the key, or has no quota left."""


def configured_endpoint(url: str | None = None, model: str | None = None) -> Endpoint | None:
    """The endpoint that the environment names, if any. Arguments win, and blank means unset."""

    def variable(name: str) -> str:
        return os.environ.get(name, "").strip()

    if not (url := url or variable("PODMILL_ENDPOINT_URL")):
        return None
    model = model or variable("PODMILL_ENDPOINT_MODEL") or None
    return Endpoint(url, model, variable("PODMILL_ENDPOINT_API_KEY") or None)


@dataclass(frozen=True, slots=True)
class Release:
    """A model as its makers published it on the Hugging Face hub."""

    name: str
    repository: str
    revision: str
    languages: frozenset[str]

    @property
    def family(self) -> str:
        return self.name.partition("-")[0]


_ONLY_ENGLISH = frozenset([ENGLISH])
_PARAKEET_BEST = frozenset(["de", "en", "es", "fr", "it", "nl", "pl", "pt", "ru", "uk"])
"""Its makers measure under 8% word errors in these, and 9% to 24% in the rest."""
_PARAKEET_REST = frozenset("bg cs da el et fi hr hu lt lv mt ro sk sl sv".split())  # noqa: SIM905


def _moonshine(size: str, revision: str) -> Release:
    repository = f"onnx-community/moonshine-{size}-ONNX"
    return Release(f"moonshine-{size}", repository, revision, _ONLY_ENGLISH)


def _whisper(size: str, revision: str) -> Release:
    languages = _ONLY_ENGLISH if size.endswith(".en") else LANGUAGES
    return Release(f"whisper-{size}", f"openai/whisper-{size}", revision, languages)


RELEASES = {
    release.name: release
    for release in (
        _moonshine("tiny", "a6da1241cd305dcd64eab1edbd615f2bb9aabb95"),
        _moonshine("base", "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad"),
        _whisper("tiny", "169d4a4341b33bc18d8881c4b69c2e104e1cc0af"),
        _whisper("base", "e37978b90ca9030d5170a5c07aadb050351a65bb"),
        _whisper("base.en", "911407f4214e0e1d82085af863093ec0b66f9cd6"),
        _whisper("small", "973afd24965f72e36ca33b3055d56a652f456b4d"),
        _whisper("small.en", "e8727524f962ee844a7319d92be39ac1bd25655a"),
        _whisper("large-v3-turbo", "41f01f3fe87f28c78e2fbf8b568835947dd65ed9"),
        Release(
            "parakeet-v3",
            "nvidia/parakeet-tdt-0.6b-v3",
            "541d1f99c6b0c3cd0b11a95167540bb8edefd82b",
            _PARAKEET_BEST | _PARAKEET_REST,
        ),
    )
}
MODEL_NAMES: tuple[str, ...] = (*get_args(ModelChoice), *RELEASES)

# For each choice, the first model that has the language is used.
_CHOICES = {
    "fast": {"moonshine-tiny": _ONLY_ENGLISH, "whisper-base": LANGUAGES},
    "default": {
        "moonshine-base": _ONLY_ENGLISH,
        "parakeet-v3": _PARAKEET_BEST | _PARAKEET_REST,
        "whisper-small": LANGUAGES,
    },
    "accurate": {"parakeet-v3": _PARAKEET_BEST, "whisper-large-v3-turbo": LANGUAGES},
}


def choose_release(model: str, language: str) -> Release:
    """The model that `model`, one of `MODEL_NAMES`, stands for in `language`."""
    if model not in MODEL_NAMES:
        raise InvalidValue(f"There is no model {model!r}. Choose from {', '.join(MODEL_NAMES)}.")
    for name, languages in (_CHOICES.get(model) or {model: RELEASES[model].languages}).items():
        if language in languages:
            return RELEASES[name]
    known = "English" if languages == _ONLY_ENGLISH else ", ".join(sorted(languages))
    raise InvalidValue(
        f"{model} knows only {known}, and the language is {language!r}. "
        "Choose the model default, fast or accurate."
    )
