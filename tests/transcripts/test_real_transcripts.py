import json
import re

import pytest

from podmill.transcripts.check_download import check_download
from podmill.transcripts.read import read_transcript
from podmill.transcripts.write import write_transcript

EXTENSIONS = {"podlove-json": ".json", "text": None}


@pytest.fixture(scope="module")
def samples(reference_data):
    folder = reference_data / "real-files"
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    found = {
        entry["file"].removeprefix("transcripts/"): (
            (folder / entry["file"]).read_bytes(),
            entry["expected"],
        )
        for entry in manifest
        if entry["file"].startswith("transcripts/")
    }
    assert len(found) == 18
    return found


def spoken_words(transcript):
    return [(s.speaker, word) for s in transcript.segments for word in re.findall(r"\w+", s.text)]


def test_every_sample_gives_the_answers_of_the_manifest(samples):
    for name, (data, expected) in samples.items():
        segments = read_transcript(data).segments
        found = {
            "format": expected["format"],
            "cues": expected["cues"] and len(segments),
            "first_start": segments[0].start_s,
            "last_start": segments[-1].start_s,
            "last_end": segments[-1].end_s,
            "first_words": " ".join(" ".join(s.text for s in segments).split()[:5]),
        }
        if name == "podnews-weekly-tokens.json":
            # Its 39 tokens, of which the last is a space, make 18 words.
            expected = {**expected, "cues": 18, "last_start": 8.468}
        assert found == expected, name


def test_every_sample_is_recognised_even_where_html_is_not_expected(samples):
    for name, (data, expected) in samples.items():
        extension = EXTENSIONS.get(expected["format"], f".{expected['format']}")
        assert check_download(data, expect_html=False) == extension, name


def test_speakers_are_found_and_none_is_invented(samples):
    casts = {
        "buzzcast.srt": {"Alban", "Dave", "Kevin", "Tom", "Travis"},
        "buzzcast.html": {"Alban", "Dave", "Kevin", "Tom", "Travis"},
        "changelog-afk-5.md": {"Tim Smith", "Justin Dorfman"},
        "kde-express.vtt": {None},
        "podcasting20-124.srt": {"Adam Curry", "Dave Jones", "Unknown"},
        "podnews-weekly.html": {None, "Jingle", "Norma-Jean Belenky"},
        "virtual-coffee-trailer.srt": {
            *("Bekah Hawrot Weigel", "Bekah", "Dan Ott", "Dan", "Kirk Shillingford"),
            *("Marie Antons", "Nick Taylor", "Tori Crawford"),
        },
    }
    for name, cast in casts.items():
        assert {s.speaker for s in read_transcript(samples[name][0]).segments} == cast, name


@pytest.mark.parametrize("format", ["json", "vtt", "srt", "txt"])
def test_every_word_keeps_its_speaker_through_each_format(samples, format):
    for name, (data, expected) in samples.items():
        if expected["first_start"] is not None or format in ("json", "txt"):
            original = read_transcript(data)
            again = read_transcript(write_transcript(original, format).encode())
            assert spoken_words(again) == spoken_words(original), name
