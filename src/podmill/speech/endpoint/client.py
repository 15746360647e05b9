"""One request to `/audio/transcriptions`, and what its failures mean."""

import io
import json
import threading
import wave
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from urllib.parse import urlsplit

from pydantic import ValidationError
from urllib3 import encode_multipart_formdata

from podmill.audio.decode import SAMPLE_RATE, Samples
from podmill.errors import InvalidValue, NetworkError, PodmillError, SpeechError
from podmill.net.client import HttpClient
from podmill.net.errors import TRANSIENT_STATUSES, BadAddress
from podmill.net.policy import NetworkPolicy
from podmill.net.redact import redact_url
from podmill.net.response import Response
from podmill.speech.endpoint.reply import Reply
from podmill.speech.options import DEFAULT_ENDPOINT_MODELS, Endpoint, EndpointUnavailable
from podmill.speech.workers import await_done
from podmill.transcripts.prose import tidy

_PATH = "/audio/transcriptions"
_TIMEOUT_S = 600
_QUOTA_WAIT_S = 3600


class GivesNoTimes(SpeechError):
    """The model answers only with plain text, as gpt-transcribe does."""


class ModelRefused(SpeechError):
    """The server does not have the model, or has it no longer."""


class EndpointClient:
    def __init__(self, endpoint: Endpoint) -> None:
        self._model, *self._next_models = (
            [endpoint.model] if endpoint.model else DEFAULT_ENDPOINT_MODELS
        )
        self._key = (endpoint.api_key or "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InvalidValue("The endpoint's API key must be one line of ASCII.")
        self._http = HttpClient(NetworkPolicy())
        try:
            self._scope = self._http.scope(endpoint.url)
        except BadAddress as error:
            raise InvalidValue(f"The transcription endpoint cannot be used. {error}") from None
        base = urlsplit(endpoint.url.strip())
        self._url = base._replace(path=base.path.rstrip("/").removesuffix(_PATH) + _PATH).geturl()

    def close(self) -> None:
        self._http.close()

    def transcribe(
        self, samples: Samples, language: str | None, timed: bool, heartbeat: Callable[[], None]
    ) -> Reply:
        """Raises `EndpointUnavailable` if the server is away or busy, or refuses the key."""
        fields: list[tuple[str, str | tuple[str, bytes, str]]] = [
            ("model", self._model),
            ("response_format", "verbose_json" if timed else "json"),
            *(("timestamp_granularities[]", unit) for unit in ("word", "segment") if timed),
            *([("language", language)] if language else []),
            ("file", ("speech.wav", _wav(samples), "audio/wav")),
        ]
        response = self._post(*encode_multipart_formdata(fields), heartbeat)
        if response.status != HTTPStatus.OK:
            failure = self._failure(response, timed)
            if not (self._next_models and isinstance(failure, ModelRefused)):
                raise failure
            self._model = self._next_models.pop(0)
            return self.transcribe(samples, language, timed, heartbeat)
        try:
            reply = Reply.model_validate_json(response.body)
        except ValidationError:
            raise SpeechError(f"{redact_url(self._url)} did not send a transcript.") from None
        if timed and reply.text.strip() and not reply.spans:
            raise GivesNoTimes(f"{self._model} gives no times.")
        return reply

    def _post(self, body: bytes, content_type: str, heartbeat: Callable[[], None]) -> Response:
        headers = {"Content-Type": content_type}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        request = partial(
            self._scope.request,
            "POST",
            self._url,
            headers=headers,
            body=body,
            timeout_s=_TIMEOUT_S,
            advance=lambda amount: heartbeat(),
        )
        try:
            return _in_background(request, heartbeat)
        except NetworkError as error:
            if not error.transient:
                raise
            raise EndpointUnavailable(f"The transcription endpoint is away. {error}") from None

    def _failure(self, response: Response, timed: bool) -> PodmillError:
        status, said = response.status, response.body.decode(errors="replace")
        answered = f"The transcription endpoint {redact_url(self._url)} answered {status}."
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            # Its own words are left out, since servers quote parts of a key that they refuse.
            return EndpointUnavailable(
                f"{answered} Check the API key.", retry_after_s=_QUOTA_WAIT_S
            )
        if "insufficient_quota" in said:
            return EndpointUnavailable(
                f"{answered} Its quota is spent.", retry_after_s=_QUOTA_WAIT_S
            )
        if status in TRANSIENT_STATUSES:
            asked = response.headers.get("Retry-After", "")
            wait_s = min(float(asked), 24 * 3600) if asked.isdecimal() else 60
            return EndpointUnavailable(f"{answered} Try again later.", retry_after_s=wait_s)
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            return SpeechError(f"{answered} It, and any proxy, must accept uploads of 10 MB.")
        if timed and any(it in said for it in ("response_format", "verbose_json", "granularit")):
            return GivesNoTimes(answered)
        error = ModelRefused if "model" in said.lower() or self._model in said else SpeechError
        with suppress(ValueError, LookupError, TypeError):
            said = str(json.loads(said)["error"]["message"])
        said = said.replace(self._key, "***") if self._key else said
        return error(f"{answered} {tidy(said)[:200]}".strip())


def _in_background(request: Callable[[], Response], heartbeat: Callable[[], None]) -> Response:
    """A socket's wait cannot be interrupted, so a cancelled caller leaves it to end by itself."""
    future: Future[Response] = Future()

    def run() -> None:
        try:
            future.set_result(request())
        except Exception as error:  # noqa: BLE001
            future.set_exception(error)

    threading.Thread(target=run, name="speech endpoint", daemon=True).start()
    return await_done(future, heartbeat).result()


def _wav(samples: Samples) -> bytes:
    """The one format that every compatible server reads."""
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        wav.writeframes((samples.clip(-1, 1) * 32767).astype("i2").tobytes())
    return file.getvalue()
