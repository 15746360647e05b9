"""What holds for every format."""

import base64
import os
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import av
import mutagen
import numpy as np
import pytest
from mutagen import id3
from mutagen.flac import Picture
from mutagen.mp4 import MP4Cover

from podmill.audio.container import probe_audio
from podmill.audio.mp3_scan import id3_size
from podmill.audio.tags import read_embedded_chapters
from podmill.chapters.model import Chapter
from podmill.cutting.cut import cut_audio
from podmill.errors import AudioError, Cancelled, Conflict
from podmill.progress import Progress
from podmill.timemap import Span
from tests.audio.sounds import BARE, decode, encode, ffmpeg, hum, mp3, music, needs_ffmpeg, write
from tests.cutting.listening import edge_error_s, largest_difference, sharpest_step

RATE = 48000
FORMATS = {
    "mp3": ("mp3", "libmp3lame"),
    "m4a": ("ipod", "aac"),
    "aac": ("adts", "aac"),
    "opus": ("ogg", "libopus"),
    "webm": ("webm", "libopus"),
    "mp2": ("mp2", "mp2"),
    "flac": ("flac", "flac"),
    "alac": ("ipod", "alac"),
    "wav": ("wav", "pcm_s24le"),
    "aiff": ("aiff", "pcm_s16be"),
}
SPANS = [Span(0, 0.3), Span(0.9, 1.234), Span(2.01, 2.5), Span(3.11, 3.3)]
ARTWORK = b"\xff\xd8\xff\xe0 a picture \xff\xd9"
each_format = pytest.mark.parametrize("name", FORMATS)


@cache
def sample(name, sound=music, duration_s=4):
    # Noise substitution draws new random numbers at each decoding.
    options = {"aac_pns": "0"}
    return encode(sound(duration_s, RATE), *FORMATS[name], rate=RATE, options=options)


@pytest.fixture
def source(tmp_path, name):
    return write(tmp_path / f"in.{name.replace('alac', 'm4a')}", sample(name))


@pytest.fixture
def destination(source):
    return source.with_stem("out")


@each_format
def test_the_kept_sound_is_the_same_where_the_map_says(name, source, destination):
    # WebM rounds its first timestamp to a millisecond, which is too coarse to compare samples.
    spans = SPANS[1:] if name == "webm" else SPANS
    result = cut_audio(source, destination, spans)
    # Opus predicts each packet's loudness from the one before, and takes a few to settle.
    guard, tolerance = (9600, 0.01) if name in ("opus", "webm") else (1200, 1e-4)
    difference = largest_difference(
        decode(source), decode(destination), result.time_map, RATE, guard
    )
    assert difference < tolerance
    assert edge_error_s(spans, result.time_map) < 0.025
    before, after = probe_audio(source), probe_audio(destination)
    assert (after.extension, after.codec) == (before.extension, before.codec)
    assert after.duration_s == pytest.approx(result.duration_s, abs=0.01)


@each_format
def test_joins_do_not_click(name, source, destination):
    source.write_bytes(sample(name, hum))
    cut_audio(source, destination, [Span(0.2 + 0.37 * n, 0.31 + 0.371 * n) for n in range(9)])
    # Samples that simply met would step up to 88 times as far as the tone does.
    assert sharpest_step(decode(destination)[4800:-4800]) < 4 * sharpest_step(hum(1, RATE))


@each_format
def test_no_spans_keep_every_sample(source, destination):
    assert cut_audio(source, destination, []).time_map.removed == ()
    assert np.array_equal(decode(source), decode(destination))


@each_format
def test_the_same_input_gives_the_same_bytes(source, destination):
    chapters = [Chapter(0, "One"), Chapter(2, "Two")]
    cut_audio(source, destination, SPANS, chapters=chapters)
    cut_audio(source, source.with_name("again"), SPANS, chapters=chapters)
    assert destination.read_bytes() == source.with_name("again").read_bytes()


@each_format
@pytest.mark.parametrize("spans", [[Span(0, 99)], [Span(0, 2), Span(2, 4.06)]])
def test_cutting_everything_is_an_error_and_leaves_nothing(source, destination, spans):
    with pytest.raises(AudioError, match="nothing would be left"):
        cut_audio(source, destination, spans)
    assert list(source.parent.iterdir()) == [source]


@each_format
def test_given_chapters_are_embedded_and_a_later_cut_moves_them(name, source, destination):
    source.write_bytes(sample(name, hum, 16))
    chapters = [Chapter(0, "Début"), Chapter(3, "Ad"), Chapter(6, "播客"), Chapter(13, "Outro")]
    cut_audio(source, destination, [], chapters=chapters)
    result = cut_audio(destination, source, [Span(3, 6), Span(13, 17)])
    found = read_embedded_chapters(source)
    assert [chapter.title for chapter in found] == ["Début", "播客"]
    assert [chapter.start_s for chapter in found] == pytest.approx([0, 3], abs=0.03)
    assert [chapter.title for chapter in result.chapters] == ["Début", "播客"]
    cut_audio(source, destination, [], chapters=[])
    assert read_embedded_chapters(destination) == []


@pytest.mark.parametrize("name", ["m4a", "webm"])
def test_tags_that_are_not_utf_8_cost_only_their_odd_letters(source, destination):
    cut_audio(source, destination, [], chapters=[Chapter(0, "CafX")])
    source.write_bytes(
        destination.read_bytes().replace(b"CafX", b"Caf\xe9").replace(b"vf", b"v\xe9")
    )
    result = cut_audio(source, destination, [Span(1, 2)])
    assert result.chapters[0].title == "Caf\ufffd"
    assert read_embedded_chapters(destination)[0].title == "Caf\ufffd"


@pytest.mark.parametrize("name", ["mp3", "m4a", "opus", "flac"])
def test_ffmpeg_finds_a_chapter_that_starts_late_at_its_time(source, destination):
    cut_audio(source, destination, [Span(0, 1)], chapters=[Chapter(2.75, "Late")])
    with av.open(str(destination)) as container:
        last = container.chapters()[-1]
    assert last["metadata"]["title"] == "Late"
    assert float(last["start"] * last["time_base"]) == pytest.approx(1.75, abs=0.03)


def tag_with_artwork(path, name):
    """Add a title and a picture, and return a function that reads both from a file."""
    if name in ("mp3", "aac", "mp2"):
        tag = id3.ID3()
        tag.add(id3.TIT2(text="Pilot"))
        tag.add(id3.APIC(mime="image/jpeg", data=ARTWORK))
        tag.save(path)
        return lambda p: (id3.ID3(p)["TIT2"].text, id3.ID3(p)["APIC:"].data)
    file, picture = mutagen.File(path), Picture()
    picture.data, picture.mime = ARTWORK, "image/jpeg"
    if name in ("wav", "aiff"):
        file.add_tags()
        file.update({"TIT2": id3.TIT2(text="Pilot"), "APIC:": id3.APIC(data=ARTWORK)})
        keys = ("TIT2", "APIC:")
    elif name == "m4a":
        file.update({"©nam": "Pilot", "covr": [MP4Cover(ARTWORK)], "----:org.test:show": [b"x"]})
        keys = ("©nam", "covr", "----:org.test:show")
    else:
        file.update(
            title="Pilot", metadata_block_picture=base64.b64encode(picture.write()).decode()
        )
        keys = ("title", "metadata_block_picture")
    if name == "flac":
        file.add_picture(picture)
    file.save()
    return lambda p: (
        [mutagen.File(p)[key] for key in keys],
        getattr(mutagen.File(p), "pictures", 0),
    )


@pytest.mark.parametrize("name", ["mp3", "m4a", "aac", "opus", "flac", "wav", "aiff"])
def test_tags_and_artwork_are_kept(name, source, destination):
    read_tags = tag_with_artwork(source, name)
    result = cut_audio(source, destination, SPANS, chapters=[Chapter(0, "One")])
    assert read_tags(destination) == read_tags(source)
    assert probe_audio(destination).duration_s == pytest.approx(result.duration_s, abs=0.01)


@pytest.mark.parametrize("version", [3, 4])
def test_an_id3_chapter_keeps_its_picture_and_link_and_the_tag_its_version(tmp_path, version):
    source, tag = write(tmp_path / "in.mp3", mp3()), id3.ID3()
    parts = [id3.TIT2(text="Talk"), id3.APIC(data=ARTWORK), id3.WXXX(url="https://a.test/")]
    parts.append(id3.TIT3(text="A description"))
    tag.add(id3.CHAP(element_id="b", start_time=3000, end_time=6000, sub_frames=parts))
    tag.add(id3.CHAP(element_id="a", start_time=0, end_time=3000))
    tag.add(id3.TLEN(text="6000"))
    tag.save(source, v2_version=version)
    result = cut_audio(source, tmp_path / "out.mp3", [Span(0, 3.5)])
    written = id3.ID3(tmp_path / "out.mp3", translate=False)
    [chapter] = written.getall("CHAP")
    assert (chapter.start_time, chapter.end_time) == (0, round(result.duration_s * 1000))
    assert chapter.sub_frames["APIC:"].data == ARTWORK
    assert chapter.sub_frames["TIT3"].text == ["A description"]
    assert read_embedded_chapters(tmp_path / "out.mp3")[0].url == "https://a.test/"
    assert (written.version[1], +written["TLEN"]) == (version, chapter.end_time)


def test_id3_chapters_lie_in_order_of_time(tmp_path):
    titles = ["A very long first title", "Short", "Of middling length"]
    chapters = [Chapter(2 * number, title) for number, title in enumerate(titles)]
    cut_audio(write(tmp_path / "in.mp3", mp3()), tmp_path / "out.mp3", [], chapters=chapters)
    with av.open(str(tmp_path / "out.mp3")) as container:
        assert [it["metadata"]["title"] for it in container.chapters()] == titles


def test_an_id3_tag_with_nothing_left_goes(tmp_path):
    source, tag = write(tmp_path / "in.mp3", mp3(options=BARE)), id3.ID3()
    tag.add(id3.SYTC(format=2, data=bytes([120, 0, 0, 9, 0])))
    tag.save(source)
    cut_audio(source, tmp_path / "out.mp3", SPANS)
    assert (tmp_path / "out.mp3").read_bytes()[0] == 0xFF


def test_the_picture_of_an_id3v2_2_tag_gets_a_media_type(tmp_path):
    frames = {b"TLE": b"\0006000", b"PIC": b"\0JPG\3\0" + ARTWORK}
    body = b"".join(name + len(data).to_bytes(3) + data for name, data in frames.items())
    source = write(tmp_path / "in.mp3", b"ID3\2\0\0" + len(body).to_bytes(4) + body + mp3())
    cut_audio(source, tmp_path / "out.mp3", SPANS)
    picture = id3.ID3(tmp_path / "out.mp3", translate=False)["APIC:"]
    assert (picture.mime, picture.data) == ("image/jpeg", ARTWORK)


def test_an_id3_tag_at_the_end_is_kept(tmp_path):
    frame = b"TIT2\0\0\0\6\0\0\0Pilot"
    header = b"\4\0\x10" + len(frame).to_bytes(4)
    tag = b"ID3" + header + frame + b"3DI" + header
    cut_audio(write(tmp_path / "in.mp3", mp3() + tag), tmp_path / "out.mp3", SPANS)
    assert (tmp_path / "out.mp3").read_bytes().endswith(tag)


def test_both_of_two_id3_tags_are_kept_and_the_chapters_of_the_second_move(tmp_path):
    chapters = [Chapter(0, "One"), Chapter(4, "Two")]
    cut_audio(write(tmp_path / "a.mp3", mp3()), tmp_path / "b.mp3", [], chapters=chapters)
    tag = id3.ID3(tmp_path / "b.mp3")
    tag.add(id3.APIC(data=ARTWORK))
    tag.save()
    source = write(
        tmp_path / "in.mp3", mp3()[: id3_size(mp3())] + (tmp_path / "b.mp3").read_bytes()
    )
    cut_audio(source, tmp_path / "out.mp3", [Span(1, 2)])
    written = (tmp_path / "out.mp3").read_bytes()
    assert (written.count(ARTWORK), written.count(b"CHAP")) == (1, 2)
    assert read_embedded_chapters(tmp_path / "out.mp3")[1].start_s == pytest.approx(3, abs=0.03)


def test_hundreds_of_chapters_and_hidden_ones_fit_in_an_id3_tag(tmp_path):
    chapters = [Chapter(n / 100, str(n), (n + 1) / 100, hidden=n == 7) for n in range(600)]
    cut_audio(write(tmp_path / "in.mp3", mp3()), tmp_path / "out.mp3", [], chapters=chapters)
    assert read_embedded_chapters(tmp_path / "out.mp3") == chapters


@pytest.mark.parametrize("name", ["m4a"])
def test_an_m4a_can_play_before_it_has_all_arrived(source, destination):
    cut_audio(source, destination, SPANS)
    assert destination.read_bytes().index(b"moov") < destination.read_bytes().index(b"mdat")


@pytest.mark.parametrize(
    ("muxer", "codec", "copied"),
    [
        ("mp4", "aac", True),
        ("mp4", "libmp3lame", True),
        ("mpegts", "aac", True),
        ("avi", "ac3", False),
    ],
)
def test_a_video_gives_its_audio_track(tmp_path, muxer, codec, copied):
    data = encode(music(4, RATE), muxer, codec, rate=RATE, options={"aac_pns": "0"}, video=True)
    source, destination = write(tmp_path / "video", data), tmp_path / "cut"
    result = cut_audio(source, destination, SPANS)
    assert probe_audio(destination).extension == probe_audio(source).cut_extension
    difference = largest_difference(
        decode(source), decode(destination), result.time_map, RATE, 1200
    )
    assert difference < (1e-4 if copied else 0.25)
    assert {path.name for path in tmp_path.iterdir()} == {"video", "cut"}


@needs_ffmpeg
def test_vorbis_keeps_its_timing_across_long_and_short_blocks(tmp_path):
    source, destination = tmp_path / "in.ogg", tmp_path / "out.ogg"
    ffmpeg("-i", write(tmp_path / "in.wav", sample("wav")), "-c:a", "libvorbis", source)
    result = cut_audio(source, destination, SPANS)
    heard = decode(destination)
    assert largest_difference(decode(source), heard, result.time_map, RATE, 2048) < 1e-6
    assert len(heard) == round(result.duration_s * RATE)


@needs_ffmpeg
@pytest.mark.parametrize("codec", ["libvorbis", "libopus"])
def test_a_chain_of_ogg_streams_is_cut_whole(tmp_path, codec):
    wav = write(tmp_path / "in.wav", sample("wav"))
    for kbps in (48, 128):
        ffmpeg("-i", wav, "-c:a", codec, "-b:a", f"{kbps}k", tmp_path / f"{kbps}.ogg")
    data = (tmp_path / "48.ogg").read_bytes() + (tmp_path / "128.ogg").read_bytes()
    result = cut_audio(write(tmp_path / "in.ogg", data), tmp_path / "out.ogg", [Span(3, 6)])
    heard = decode(tmp_path / "out.ogg")
    assert [result.duration_s, len(heard) / RATE] == pytest.approx([5, 5], abs=0.06)
    assert heard[-RATE:].std() == pytest.approx(music(4, RATE)[-RATE:].std(), rel=0.1)


@pytest.mark.parametrize("clip", ["he-aac.aac", "he-aac-v2.m4a"])
def test_he_aac_keeps_its_time_and_does_not_click(tmp_path, clip):
    source, destination = Path(__file__).with_name("clips") / clip, tmp_path / clip
    result = cut_audio(source, destination, SPANS[1:])
    before, after = decode(source), decode(destination)
    assert len(after) == round(result.duration_s * 44100)
    assert edge_error_s(SPANS[1:], result.time_map) < 0.025
    assert largest_difference(before, after, result.time_map, 44100, 4096) < 0.001
    assert sharpest_step(after[9000:-9000]) < 2 * sharpest_step(before[9000:-9000])


def test_adts_keeps_time_across_a_stitched_ad_at_another_rate(tmp_path):
    ad = encode(music(3, 24000), "adts", "aac", rate=24000, options={"write_id3v2": "1"})
    source = write(tmp_path / "in.aac", sample("aac") + ad + sample("aac"))
    assert probe_audio(source).duration_s == pytest.approx(11.13, abs=0.05)
    result = cut_audio(source, tmp_path / "out.aac", [Span(3.9, 7.2)])
    assert len(decode(tmp_path / "out.aac")) / RATE == pytest.approx(result.duration_s, abs=0.001)


@pytest.mark.parametrize("link", [os.link, os.symlink, None])
def test_the_input_is_never_written_over(tmp_path, link):
    source = destination = write(tmp_path / "in.mp3", mp3())
    if link:
        link(source, destination := tmp_path / "link.mp3")
    with pytest.raises(Conflict, match="never written over"):
        cut_audio(source, destination, SPANS)
    assert source.read_bytes() == mp3()


class Cancelling(Progress):
    @contextmanager
    def task(self, label, total, unit):
        def advance(amount):
            raise Cancelled

        yield advance


@pytest.mark.parametrize("name", ["mp3", "m4a", "flac"])
def test_a_cut_that_is_stopped_leaves_the_earlier_one(source, destination):
    destination.write_bytes(b"earlier")
    with pytest.raises(Cancelled):
        cut_audio(source, destination, SPANS, progress=Cancelling())
    assert destination.read_bytes() == b"earlier"
    assert set(source.parent.iterdir()) == {source, destination}


def test_real_files_are_cut(reference_data, tmp_path):
    sources = sorted((reference_data / "real-files" / "audio").iterdir())
    assert len(sources) == 7
    for source in sources:
        destination, before = tmp_path / source.name, probe_audio(source)
        result = cut_audio(source, destination, [Span(0.2, 0.45)])
        after = probe_audio(destination)
        assert (after.extension, after.codec) == (before.extension, before.codec)
        assert after.duration_s == pytest.approx(before.duration_s - 0.25, abs=0.04)
        assert len(decode(destination)) == pytest.approx(
            result.duration_s * after.sample_rate, abs=1
        )
        assert len(read_embedded_chapters(destination)) == len(read_embedded_chapters(source))
        kept = {key for key in mutagen.File(source) if not key.startswith(("CHAP", "CTOC"))}
        assert {key for key in kept if "iTunSMPB" not in key} <= set(mutagen.File(destination))
