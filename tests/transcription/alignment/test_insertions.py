"""What counts as inserted, and where it ends. Each word is a burst of noise."""

import random
import unicodedata
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np
import pytest

from podmill.audio.decode import SAMPLE_RATE
from podmill.speech.source import Source
from podmill.timemap import Span
from podmill.transcription.alignment.clock import Jump
from podmill.transcription.alignment.divergences import find_divergences
from podmill.transcription.alignment.edges import place_edges
from podmill.transcription.alignment.insertions import with_insertions
from podmill.transcription.alignment.search import plan_survey, search
from podmill.transcription.alignment.seekable_audio import SeekableAudio
from podmill.transcription.alignment.tokens import Tokens
from podmill.transcripts.model import Segment
from tests.speech.samples import ENGLISH_CLIP
from tests.support import studio
from tests.transcription.alignment.listed import LATIN, ListedRecogniser, grouped, timed

WAV = studio.Encoding("pcm_s16le", ".wav", SAMPLE_RATE, 0)
WORD = studio.hiss(0.3, level_db=-20)
SENTENCE_S = 12 * 0.33 + 0.5
WORDS, CUES, PARAGRAPHS = 1, 12, 120


@dataclass(frozen=True)
class Part:
    sound: np.ndarray
    said: tuple[Segment, ...] = ()
    written: tuple[Segment, ...] = ()
    is_published: bool = True
    is_downloaded: bool = True


def talk(sentence_count, seed):
    chance = random.Random(seed)
    words, duration_s = timed([chance.choices(LATIN, k=12) for _ in range(sentence_count)])
    words = shifted(words, 0.25)
    sound = studio.silence(duration_s)
    for word in words:
        sound[round(word.start_s * SAMPLE_RATE) :][: len(WORD)] = WORD
    return Part(sound, words, words)


def ad(sentence_count=5, seed=99):
    return replace(talk(sentence_count, seed), written=(), is_published=False)


def dropped(sentence_count, seed=98):
    return replace(talk(sentence_count, seed), written=())


def lost(sentence_count, seed=97):
    return replace(talk(sentence_count, seed), is_downloaded=False)


def music(duration_s):
    return Part(studio.hum(duration_s, level_db=-20))


def shifted(words, shift_s):
    return tuple(Segment(it.text, it.start_s + shift_s, it.end_s + shift_s) for it in words)


def laid_out(parts, words_of):
    starts_s = np.cumsum([0, *(len(it.sound) / SAMPLE_RATE for it in parts)])
    return [
        w for it, at_s in zip(parts, starts_s, strict=False) for w in shifted(words_of(it), at_s)
    ]


@pytest.fixture
def seekable(tmp_path):
    def play(episode):
        return closing(
            SeekableAudio(Source(episode.save(tmp_path / "a", WAV), None), lambda _: None)
        )

    return play


@pytest.fixture
def compare(seekable):
    """The edges that are reported, and the true ones."""

    def run(size, *parts, opens_at_s=None):
        written = laid_out([it for it in parts if it.is_published], lambda it: it.written)
        text = grouped(written, size)
        if size == PARAGRAPHS:
            text = [replace(it, start_s=it.start_s // 1) for it in text]
        if opens_at_s is not None:
            text[0] = replace(text[0], start_s=opens_at_s)
        parts = [it for it in parts if it.is_downloaded]
        episode = studio.assemble(
            *(("show" if it.is_published else "ad", it.sound) for it in parts)
        )
        recogniser = ListedRecogniser(
            laid_out(parts, lambda it: it.said), episode.duration_s, seed=1
        )
        match = search(Tokens(text), recogniser, plan_survey(episode.duration_s))
        with seekable(episode) as audio:
            divergences = with_insertions(list(find_divergences(match)), match, audio)
        found = [it.insertion for it in divergences if it.insertion]
        return edges(found), pytest.approx(edges(episode.spans.get("ad", [])), abs=0.5)

    return run


def edges(spans):
    return [edge_s for span in spans for edge_s in (span.start_s, span.end_s)]


@pytest.mark.parametrize("size", [WORDS, CUES, PARAGRAPHS])
@pytest.mark.parametrize(
    "middle",
    [
        pytest.param(lambda: [dropped(5)], id="dropped talk"),
        pytest.param(lambda: [dropped(2), music(20)], id="dropped talk and music"),
        pytest.param(lambda: [dropped(2), talk(3, 3), ad()], id="dropped talk near an ad"),
        pytest.param(lambda: [dropped(2), talk(7, 3), ad()], id="and a paragraph before it"),
        pytest.param(lambda: [music(5), ad()], id="a jingle before an ad"),
        pytest.param(lambda: [ad(), music(5)], id="a jingle after an ad"),
        pytest.param(lambda: [ad(), talk(3, 3), ad(7, 96)], id="two ads close together"),
        pytest.param(lambda: [lost(4), ad(8)], id="a replaced ad"),
    ],
)
def test_only_the_ads_are_reported(compare, middle, size):
    found, true = compare(size, talk(14, 1), *middle(), talk(20, 2))
    assert found == true


def garbled(part):
    """Every other word is wrong, so that none is an anchor."""
    written = (replace(it, text="indeed") if n % 2 else it for n, it in enumerate(part.written))
    return replace(part, written=tuple(written))


@pytest.mark.parametrize("size", [WORDS, CUES, PARAGRAPHS])
@pytest.mark.parametrize(
    "middle",
    [
        pytest.param(lambda: [dropped(2), ad()], id="dropped talk beside an ad"),
        pytest.param(lambda: [ad(), garbled(talk(7, 3))], id="garbled talk beside an ad"),
        pytest.param(lambda: [dropped(4), lost(1)], id="dropped talk beside a loss"),
    ],
)
def test_nothing_is_reported_where_the_show_cannot_be_told_from_an_ad(compare, middle, size):
    found, true = compare(size, talk(14, 1), *middle(), talk(20, 2))
    assert found in ([], true)


def test_a_sentence_dropped_from_the_last_paragraph_or_the_end_is_no_insertion(compare):
    assert compare(PARAGRAPHS, talk(24, 1), dropped(3), talk(3, 2), dropped(1, 96))[0] == []


def test_a_short_post_roll_is_an_insertion(compare):
    [start_s, _], _ = compare(PARAGRAPHS, talk(24, 1), dropped(2, 96))
    assert start_s > 90


@pytest.mark.parametrize(
    "opening",
    [
        pytest.param(lambda: [music(15)], id="a theme"),
        pytest.param(lambda: [ad(), music(15)], id="an ad and a theme"),
        pytest.param(lambda: [dropped(2)], id="dropped talk"),
    ],
)
def test_a_paragraph_may_be_timed_from_what_comes_before_its_text(compare, opening):
    found, true = compare(PARAGRAPHS, *opening(), talk(40, 1), opens_at_s=0)
    assert found == true


def test_nor_is_the_rest_of_a_sentence_in_which_the_text_stops(compare):
    show = talk(20, 1)
    assert compare(WORDS, replace(show, written=show.written[:-42]))[0] == []


def test_one_word_timed_on_the_wrong_side_of_music_is_no_insertion(compare):
    show = talk(14, 1)
    show = replace(show, written=(*show.written[:-1], *shifted(show.written[-1:], 20)))
    assert compare(WORDS, show, music(20), talk(20, 2))[0] == []


def test_the_shows_last_word_and_its_outro_are_no_part_of_a_post_roll(compare):
    show = talk(20, 1)
    found, true = compare(CUES, replace(show, written=show.written[:-3]), music(8), ad())
    assert found == true


def test_speech_that_the_recogniser_skipped_still_belongs_to_the_ad(seekable):
    voice, pause = studio.trim(studio.load(ENGLISH_CLIP)), studio.silence(0.4)
    show = talk(1, 1).sound
    read = np.concatenate([pause, voice, pause, voice[: 4 * SAMPLE_RATE], pause])
    episode = studio.assemble(show, music(4).sound, ("ad", read), show)
    [true] = episode.spans["ad"]
    between, heard = (
        Span(SENTENCE_S - 0.3, true.end_s + 0.25),
        Span(true.start_s + 0.4, true.end_s - 4.8),
    )
    with seekable(episode) as audio:
        span = place_edges(
            audio, between, heard, Jump(range(0), true.duration_s - 0.5, true.duration_s + 0.5)
        )
    assert edges([span]) == pytest.approx(edges([true]), abs=0.5)


@pytest.mark.parametrize(
    "text", ["Déjà vu à Genève, où l'été naît. Über Nacht.", "한국어 방송입니다."]
)
def test_decomposed_text_has_the_same_words_at_the_same_times(text):
    composed, decomposed = (
        Tokens([Segment(unicodedata.normalize(form, text), 1, 4)]) for form in ("NFC", "NFD")
    )
    assert decomposed.keys == composed.keys
    assert decomposed.starts_s.tolist() == composed.starts_s.tolist()
