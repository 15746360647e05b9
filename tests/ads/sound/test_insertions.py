import random

from podmill.ads.sound import Fingerprint, find_insertions, fingerprint_file
from podmill.timemap import Span
from tests.ads.sound.helpers import edges, fingerprint, near
from tests.support.studio import AAC_LOW, MP3_LOW, advert, assemble, babble, hum, music, silence

ONE, TWO, THREE = (babble(40, seed) for seed in (1, 2, 3))
A, B, C, D = (advert(babble(15, seed), seed) for seed in (11, 12, 13, 14))


def insertions(ours, second):
    return find_insertions(fingerprint(ours), fingerprint(second))


def test_pre_mid_and_post_rolls_that_the_second_download_lacks(tmp_path):
    one, two, three = (babble(18, seed) for seed in (1, 2, 3))
    ours = assemble(("ad", A), one, ("ad", B), two, three, ("ad", C))
    second = assemble(one, two, D, three)
    found = find_insertions(
        fingerprint_file(ours.save(tmp_path / "ours", MP3_LOW)),
        fingerprint_file(second.save(tmp_path / "second", AAC_LOW)),
    )
    assert edges(found) == near(ours.spans["ad"], 0.3)


def test_an_ad_swapped_for_one_of_the_same_length():
    ours = assemble(ONE, ("ad", A), TWO)
    assert edges(insertions(ours, assemble(ONE, B, TWO))) == near(ours.spans["ad"], 0.3)


def test_an_ad_that_moved_to_another_break():
    ours = assemble(ONE, ("ad", A), TWO, THREE)
    assert edges(insertions(ours, assemble(ONE, TWO, A, THREE))) == near(ours.spans["ad"], 0.3)


def test_a_jingle_on_both_sides_of_a_break_does_not_cost_the_show():
    jingle = music(6, 1)
    ours = assemble(ONE, jingle, ("ad", A), jingle, TWO, THREE)
    found = insertions(ours, assemble(ONE, jingle, TWO, THREE))
    assert edges(found) == near(ours.spans["ad"], 0.3)


def test_a_few_words_between_two_breaks_are_kept():
    words = babble(4, 9)
    ours = assemble(ONE, ("ad", A), words, ("ad", B), TWO)
    assert edges(insertions(ours, assemble(ONE, C, words, TWO))) == near(ours.spans["ad"], 0.3)


def test_the_same_download_has_none_even_in_its_silence_and_hum():
    ours = assemble(hum(20, -20), ONE, silence(90), TWO, hum(90, -20), THREE, silence(20))
    assert insertions(ours, ours) == []


def test_another_episode_with_the_same_ads_is_a_mismatch():
    assert insertions(assemble(A, ONE, B), assemble(A, TWO, B)) is None


def test_a_download_that_was_cut_short_is_a_mismatch():
    ours = Fingerprint(random.Random(1).randbytes(250_000))  # 1,000 s that never repeat.
    assert find_insertions(ours, ours.excerpt(Span(0, 530))) is not None
    assert find_insertions(ours, ours.excerpt(Span(0, 510))) is None


def test_no_sound_is_a_mismatch():
    assert insertions(silence(0), ONE) is None
    assert insertions(ONE, silence(0)) is None
