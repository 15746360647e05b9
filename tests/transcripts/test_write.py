import json
import shutil
import subprocess
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from podmill.errors import TranscriptError
from podmill.transcripts.check_download import check_download
from podmill.transcripts.formats import MEDIA_TYPES
from podmill.transcripts.model import Segment, Transcript
from podmill.transcripts.read import read_transcript
from podmill.transcripts.write import as_cues, write_transcript

TALK = (
    Segment("Fish & <b>chips</b> --> now", 0, 1.5, "Ada"),
    Segment("and peas.", 1.5, 3, "Ada"),
    Segment("Yes please.", 3600, 3601, "Bo"),
)


def write(format, *segments):
    return write_transcript(Transcript(segments), format)


def rewritten(format, *segments):
    return read_transcript(write(format, *segments).encode()).segments


def test_vtt():
    assert write("vtt", *TALK) == (
        "WEBVTT\n\n"
        "00:00:00.000 --> 00:00:01.500\n<v Ada>Fish &amp; &lt;b&gt;chips&lt;/b&gt; --&gt; now\n\n"
        "00:00:01.500 --> 00:00:03.000\n<v Ada>and peas.\n\n"
        "01:00:00.000 --> 01:00:01.000\n<v Bo>Yes please.\n\n"
    )


def test_srt():
    assert write("srt", *TALK) == (
        "1\n00:00:00,000 --> 00:00:01,500\nAda: Fish & &lt;b>chips&lt;/b> --&gt; now\n\n"
        "2\n00:00:01,500 --> 00:00:03,000\nand peas.\n\n"
        "3\n01:00:00,000 --> 01:00:01,000\nBo: Yes please.\n\n"
    )


def test_words_make_srt_lines_of_32_characters():
    words = [Segment("word", number / 4, number / 4 + 0.2) for number in range(64)]
    assert 24 < max(map(len, write("srt", *words).splitlines())) <= 32
    assert 32 < max(map(len, write("vtt", *words).splitlines())) <= 42


def test_json_leaves_out_what_is_unknown():
    assert json.loads(write("json", TALK[2], Segment("Ä", 0), Segment("b"))) == {
        "version": "1.0.0",
        "segments": [
            {"startTime": 3600, "endTime": 3601, "speaker": "Bo", "body": "Yes please."},
            {"startTime": 0, "body": "Ä"},
            {"body": "b"},
        ],
    }


def test_text_reads_as_paragraphs():
    assert write("txt", *TALK) == "Ada: Fish & <b>chips</b> --> now and peas.\n\nBo: Yes please.\n"
    monologue = [Segment("This is one more sentence.", n, n + 1) for n in range(100)]
    assert len(write("txt", *monologue).split("\n\n")) == 5


def test_one_endless_turn_is_divided_between_sentences():
    paragraphs = write("txt", Segment("We met Dr. Byron again. " * 100, 0)).strip().split("\n\n")
    assert [paragraph.count("We met Dr. Byron again.") for paragraph in paragraphs] == [
        21,
        21,
        21,
        37,
    ]


@pytest.mark.parametrize("format", ["vtt", "srt"])
class TestSubtitles:
    def test_need_times(self, format):
        with pytest.raises(TranscriptError, match="no times"):
            write(format, Segment("Hello there."))

    def test_a_start_alone_lasts_until_the_next(self, format):
        cues = rewritten(format, Segment("One two.", 0), Segment("x" * 29 + ".", 40))
        assert [(cue.start_s, cue.end_s) for cue in cues] == [(0, 40), (40, 42)]

    def test_are_in_order_and_never_instant(self, format):
        cues = rewritten(format, Segment("c d", 5, 5), Segment("a b", 1, 2), Segment("e f", 5.5, 6))
        assert [(cue.start_s, cue.end_s) for cue in cues] == [(1, 2), (5, 5.5), (5.5, 6)]

    def test_join_phrases_that_share_their_times(self, format):
        phrases = Segment("a b", 1, 2), Segment("c d", 1, 2), Segment("e f")
        assert rewritten(format, *phrases) == (Segment("a b c d e f", 1, 2),)

    def test_keep_a_name_that_looks_like_none(self, format):
        cues = [Segment("so it goes", n, n + 1, name) for n, name in enumerate("aabbb")]
        assert list(rewritten(format, *cues)) == cues

    def test_are_read_by_ffmpeg(self, format):
        if not shutil.which("ffprobe"):
            pytest.skip("no ffprobe: install ffmpeg")
        probe = "ffprobe -v error -of csv=p=0 -show_entries packet=pts,duration -".split()  # noqa: SIM905
        packets = subprocess.check_output(probe, input=write(format, *TALK), text=True)
        assert packets.split() == ["0,1500", "1500,1500", "3600000,1000"]


AWKWARD = ["a", "Bo:", "7", "<i>", "<v X>", "&amp;", "-->", "->", "00:01.000", "NOTE", "{\\an8}"]
PHRASES = st.lists(st.sampled_from([*AWKWARD, "<3", "日本", "é."]), min_size=2, max_size=25)


@pytest.mark.parametrize("format", ["json", "vtt", "srt"])
@given(st.lists(st.tuples(PHRASES, st.sampled_from(["Ada", "Bo & Cy"])), min_size=1, max_size=4))
def test_any_text_comes_back_as_it_was(format, turns):
    segments = [
        Segment(" ".join(["so", *words]), n * 2, n * 2 + 1.5, speaker)
        for n, (words, speaker) in enumerate(turns)
    ]
    assert list(rewritten(format, *segments)) == segments


FRAGMENTS = [
    *("WEBVTT", "\n", "\n\n", "1", "00:01.000 --> 00:02.000", "[0:01]", "Ada:", " ", "so", "**"),
    *("<v A>", "<p>", "<cite>", "</cite>", "<time>", "</time>", "<![", "&#0;", "\0", "。", "-"),
    *('{"segments":[', '{"body":', '"\\ud800"', ',"startTime":', "}", "]", "<transcripts>"),
]


@given(
    st.binary() | st.lists(st.sampled_from(FRAGMENTS)).map(lambda parts: "".join(parts).encode())
)
def test_any_bytes_convert_or_fail_with_a_message(data):
    with suppress(TranscriptError):
        check_download(data)
        transcript = read_transcript(data)
        for format in MEDIA_TYPES:
            assert write_transcript(transcript, format).encode()


def test_apps_get_whole_phrases_with_both_times_in_any_script():
    words = [Segment(it, n / 2, n / 2 + 0.4) for n, it in enumerate(["今日", "は", "雨", "です。"])]
    rest = [Segment("", 3, 4), Segment("Good", 5), Segment("morning.")]
    cues = as_cues(Transcript((*words, *rest))).segments
    assert [it.text for it in cues] == ["今日は雨です。", "Good morning."]
    assert all(it.start_s < it.end_s for it in cues)
