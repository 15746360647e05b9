from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from podmill.progress import SILENT
from podmill.speech.speakers.clustering import find_voices, unit
from podmill.speech.speakers.embedding import Spectrogram
from podmill.speech.speakers.labelling import label_speakers
from podmill.speech.speakers.voices import NamedVoice, Voice, name_for
from podmill.transcripts.model import Segment, Transcript
from podmill.transcripts.read import read_transcript
from tests.ads.cast import voice
from tests.speech.samples import GERMAN_CLIP, GUEST_CLIPS, bare, need_models
from tests.speech.test_transcribe import WAV
from tests.support import studio
from tests.support.commands import podmill


def sound_of(name):
    clips = {"guest-1": GUEST_CLIPS[0], "guest-2": GUEST_CLIPS[1], "ad": GERMAN_CLIP}
    return studio.trim(studio.load(clips[name])) if name in clips else voice(name)


def label(sound, segments):
    with closing(Spectrogram()) as spectrogram:
        for block in np.array_split(sound, 7):
            spectrogram.feed(block)
        return label_speakers(Transcript(tuple(segments)), spectrogram, SILENT)


def label_turns(names):
    """Each turn is a publisher's transcript of four cues."""
    sounds = [sound_of(name) for name in names.split()]
    edges_s = np.cumsum([0, *(len(it) / 4 / 16_000 for it in sounds for _ in range(4))]).tolist()
    return label(np.concatenate(sounds), map(Segment, ["Words."] * 999, edges_s, edges_s[1:]))


@pytest.mark.parametrize(
    ("turns", "speakers"),
    [
        ("keepers rations canal locks", "1111"),
        ("keepers guest-1 rations guest-2", "1212"),
        ("guest-1 keepers ad guest-2", "1231"),
        (
            "ad keepers rations canal locks bees swarm guest-1 guest-2 keepers rations",
            "31111112211",
        ),
    ],
    ids=["monologue", "interview", "panel", "an opening ad is numbered last"],
)
def test_the_number_of_speakers_is_found(turns, speakers):
    found = label_turns(turns)
    expected = [f"Speaker {number}" for number in speakers for _ in range(4)]
    assert [it.speaker for it in found.transcript.segments] == expected
    assert [it.label for it in found.voices] == sorted(set(expected))


def test_an_untimed_text_stays_as_it_is():
    found = label(voice("keepers"), [Segment("Yes.")])
    assert (found.transcript.segments, found.voices) == ((Segment("Yes."),), ())


TIMES = st.none() | st.floats(-2, 6)


@given(
    st.lists(st.builds(Segment, st.sampled_from(["So", "on."]), TIMES, TIMES), max_size=5),
    st.booleans(),
)
def test_any_times_lose_no_word(segments, is_silent):
    found = label(voice("keepers")[:32_000] * (not is_silent), segments)
    assert [replace(it, speaker=None) for it in found.transcript.segments] == segments
    assert {it.speaker for it in found.transcript.segments} - {None} == {
        it.label for it in found.voices
    }
    assert all(np.isfinite(it.embedding).all() for it in found.voices)


def test_a_brief_voice_is_found_among_hours_of_others():
    random = np.random.default_rng(0)
    speaking = np.r_[random.integers(3, size=1000), [3] * 8, random.integers(3, size=1000)]
    means = unit(random.normal(size=(4, 256)) + 2 * random.normal(size=256))
    embeddings = unit(means[speaking] + 0.03 * random.normal(size=(len(speaking), 256)))
    voices, seconds = find_voices(embeddings, np.full(len(speaking), 4.0))
    assert sorted((voices @ means.T).argmax(axis=1)) == [0, 1, 2, 3]
    assert seconds.min() == 32


def test_a_voice_is_known_again_and_another_is_not():
    host, _ = label_turns("keepers guest-1 rations").voices
    guest, same_host = label_turns("guest-2 bees swarm").voices
    assert name_for(same_host, [NamedVoice("Ada", host.embedding)]) == "Ada"
    assert name_for(guest, [NamedVoice("Ada", host.embedding)]) is None
    assert name_for(same_host, []) is None


def test_no_name_is_guessed_between_two_or_from_a_few_words():
    new, near, also_near = Voice(1, (1.0, 0.0), 60), (0.98, 0.2), (0.97, -0.24)
    assert name_for(new, [NamedVoice("Ada", near), NamedVoice("Ada", also_near)]) == "Ada"
    assert name_for(new, [NamedVoice("Ada", near), NamedVoice("Eve", also_near)]) is None
    assert name_for(replace(new, speech_s=5), [NamedVoice("Ada", near)]) is None


def test_the_command_labels_each_turn(tmp_path):
    need_models()
    pause = studio.silence(0.3)
    episode = studio.assemble(voice("bees"), pause, sound_of("guest-1"), pause, voice("swarm"))
    result = podmill("transcribe", episode.save(tmp_path / "a", WAV), "--speakers")
    turns = read_transcript(result.stdout.encode()).segments
    assert [(it.speaker, bare(it.text)[0]) for it in turns] == [
        ("Speaker 1", "my"),
        ("Speaker 2", "that"),
        ("Speaker 1", "years"),
    ]
