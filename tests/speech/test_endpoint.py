"""The OpenAI-compatible backend, against a local server."""

import io
import json
import wave
from email import message_from_bytes

import pytest
from hypothesis import given
from hypothesis import strategies as st

from podmill.errors import Cancelled, SpeechError, Unavailable
from podmill.speech import Endpoint, transcribe
from podmill.speech import endpoint as remote
from podmill.speech.endpoint.reply import Reply
from tests.speech.samples import ENGLISH_CLIP, text_of
from tests.speech.test_transcribe import WAV, Recorder
from tests.support import studio
from tests.support.commands import podmill
from tests.support.faults import in_turn, raw, reply, silent

PATH = "/v1/audio/transcriptions"
KEY = "sk-very-secret"


def timed(language="english"):
    words = [{"word": "Hello", "start": 0.3, "end": 0.6}, {"word": "world", "start": 1, "end": 1.5}]
    return reply(json.dumps({"text": "Hello, world!", "language": language, "words": words}))


def failure(status, message, headers=None):
    return reply(json.dumps({"error": {"message": message}}), status, headers)


def form(request):
    head = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
    fields = {}
    for part in message_from_bytes(head + request.body).get_payload():
        name = part.get_param("name", header="Content-Disposition")
        fields.setdefault(name, []).append(part.get_payload(decode=True))
    return fields


@pytest.fixture
def endpoint(host):
    return Endpoint(host.url("/v1/"), "large", KEY)


def test_only_speech_is_sent_and_its_words_return_to_the_files_clock(host, endpoint, tmp_path):
    host.handle(PATH, timed())
    path = studio.encode(
        studio.assemble(studio.music(30, seed=1), studio.load(ENGLISH_CLIP)).samples, tmp_path / "a"
    )
    transcript = transcribe(path, endpoint=endpoint, model_dir=tmp_path / "models")
    assert (text_of(transcript), transcript.language) == ("Hello, world!", "en")
    assert transcript.segments[0].start_s == pytest.approx(30.65, abs=0.15)
    assert not (tmp_path / "models").exists()

    [request] = host.requests
    assert request.headers["Authorization"] == f"Bearer {KEY}"
    fields = form(request)
    with wave.open(io.BytesIO(fields.pop("file")[0])) as wav:
        assert 8 < wav.getnframes() / wav.getframerate() < 10.3
    assert fields == {
        "model": [b"large"],
        "response_format": [b"verbose_json"],
        "timestamp_granularities[]": [b"word", b"segment"],
    }


def test_a_long_file_goes_in_parts_and_a_part_in_a_stray_language_goes_again(
    host, endpoint, tmp_path, monkeypatch
):
    monkeypatch.setattr(remote, "_CHUNK_S", remote._CHUNK_S / 10)
    host.handle(PATH, in_turn(timed("english"), timed("german")))
    path = studio.assemble(*[studio.load(ENGLISH_CLIP)] * 7).save(tmp_path / "long", WAV)
    transcript = transcribe(path, endpoint=endpoint)
    *firsts, again = [form(request) for request in host.requests]
    assert all(len(request.body) < 10e6 / 10 for request in host.requests)
    assert (again["file"], again["language"]) == (firsts[0]["file"], [b"de"])
    assert transcript.language == "de"
    assert len(transcript.segments) == 2 * len(firsts)
    assert transcript.segments[-1].start_s > 40


def test_a_model_without_times_is_asked_for_plain_text(host, endpoint):
    refusal = failure(400, "response_format 'verbose_json' is not compatible with this model")
    host.handle(PATH, in_turn(refusal, reply('{"text": "One two three."}')))
    transcript = transcribe(ENGLISH_CLIP, language="en", endpoint=endpoint)
    assert text_of(transcript) == "One two three."
    assert 5 < transcript.segments[-1].start_s < transcript.segments[-1].end_s < 11
    assert form(host.requests[1])["response_format"] == [b"json"]


def test_once_the_default_model_is_retired_its_successor_is_asked(host):
    retired = failure(404, "The model `whisper-1` does not exist or you do not have access to it.")
    untimed = failure(400, "response_format 'verbose_json' is not compatible with model 'gpt-…'")
    host.handle(PATH, in_turn(retired, untimed, reply('{"text": "One two three."}')))
    transcript = transcribe(ENGLISH_CLIP, language="en", endpoint=Endpoint(host.url("/v1")))
    assert text_of(transcript) == "One two three."
    asked = [form(request)["model"] for request in host.requests]
    assert asked == [[b"whisper-1"], [b"gpt-transcribe"], [b"gpt-transcribe"]]


def test_a_rate_limit_is_waited_out(host, endpoint):
    host.handle(PATH, in_turn(failure(429, "Slow down", {"Retry-After": "1"}), timed()))
    assert text_of(transcribe(ENGLISH_CLIP, endpoint=endpoint)) == "Hello, world!"
    assert host.requests[1].at - host.requests[0].at >= 1


@pytest.mark.parametrize(
    ("answer", "family", "message"),
    [
        (failure(401, f"Incorrect key {KEY[:8]}***"), Unavailable, "Check the API key"),
        (failure(500, "Out of memory"), Unavailable, "Try again later"),
        (failure(404, f"No model large for {KEY}"), SpeechError, "No model large"),
        (failure(413, ""), SpeechError, "10 MB"),
        (reply("<html>Welcome</html>"), SpeechError, "did not send a transcript"),
    ],
)
def test_failures_are_explained_without_the_key(host, endpoint, answer, family, message):
    host.handle(PATH, answer)
    with pytest.raises(family, match=message) as caught:
        transcribe(ENGLISH_CLIP, endpoint=endpoint)
    assert KEY[:8] not in f"{caught.value} {endpoint}"


def test_the_command_takes_the_key_from_the_environment(host):
    host.handle(PATH, timed())
    env = {"PODMILL_ENDPOINT_URL": host.url("/v1"), "PODMILL_ENDPOINT_API_KEY": f"{KEY}\n"}
    result = podmill("transcribe", ENGLISH_CLIP, env=env)
    assert (result.stdout, result.stderr) == ("Hello, world!\n", "")
    assert host.requests[0].headers["Authorization"] == f"Bearer {KEY}"


def test_a_server_that_hangs_up_defers_the_work(host, endpoint):
    host.handle(PATH, raw(b""))
    with pytest.raises(Unavailable, match="is away"):
        transcribe(ENGLISH_CLIP, endpoint=endpoint)


def test_a_silent_server_does_not_hold_up_cancelling(host, endpoint):
    host.handle(PATH, silent)
    with pytest.raises(Cancelled):
        transcribe(ENGLISH_CLIP, endpoint=endpoint, progress=Recorder(calls_left=6))
    assert len(host.requests) == 1


def test_words_that_the_server_splits_are_written_as_in_its_text():
    words = [
        {"word": it, "start": at, "end": at + 1}
        for at, it in enumerate(["A", "well", "known", "3", "5"])
    ]
    answer = Reply(text="A well-known 3.5!", segments=[{"text": "", "words": words}])
    timed_words = answer.timed_words(9)
    assert [word.text for word in timed_words] == ["A", "well-known", "3.5!"]
    assert (timed_words[1].start_s, timed_words[2].end_s) == (1, 5)


phrases = st.lists(st.sampled_from(["a", "Be,", "see."]), max_size=6).map(" ".join)
times = st.floats(-5, 50)


@given(phrases, st.lists(st.fixed_dictionaries({"text": phrases, "start": times, "end": times})))
def test_any_answer_gives_its_whole_text_in_order(text, segments):
    words = Reply(text=text, segments=segments).timed_words(20)
    assert [word.text for word in words] == text.split()
    edges_s = [0, *(time_s for word in words for time_s in word[1:])]
    assert edges_s == sorted(edges_s)
