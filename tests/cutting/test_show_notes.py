import pytest

from podmill.cutting.show_notes import chapters_in_notes, retime_notes


@pytest.mark.parametrize(
    ("notes", "moved"),
    [
        ("12:30 The railway", "11:30 The railway"),
        ("<li>The railway (1:02:30)</li>", "<li>The railway (1:01:30)</li>"),
        ("<p>The railway – 12:30</p>", "<p>The railway – 11:30</p>"),
        ("Hello 0:00, trains 5:10, boats 9:00.", "Hello 0:00, trains 4:10, boats 8:00."),
        ("1:00:10 Goodbye", "0:59:10 Goodbye"),
    ],
)
def test_times_in_the_episode_move_and_keep_their_form(notes, moved):
    assert retime_notes(notes, lambda it: max(0, it - 60), 4000) == moved


@pytest.mark.parametrize(
    "notes",
    [
        "We read John 3:16 together.",
        "7:30 pm: doors open",
        '<a href="https://example.org/?t=12:30">The talk</a>',
        "2:00:00 is past the end",
    ],
)
def test_other_times_stay(notes):
    assert retime_notes(notes, lambda it: it - 60, 4000) == notes


@pytest.mark.parametrize(
    "notes",
    [
        "With Ada.\n00:00 Hello\n5:10 - The railway\n1:00:00: Boats (old)",
        "<ul><li>Hello (0:00)</li><li>The railway [5:10]</li><li>Boats (old) – 60:00</li></ul>",
        "<p>Topics: (0:00) Hello, (5:10) The <b>railway</b> | (1:00:00) Boats (old)</p>",
        "0:00-5:10 Hello<br>5:10 – 60:00 The railway<br>60:00 Boats (old) https://example.org",
        "<p>0:00</p><p>Hello</p><p>5:10</p><p>The railway</p><p>60:00</p><p>Boats (old)</p>",
        "Best bit (9:00)\n0:00 Hello\n5:10 The railway\n60:00 Boats (old)\n2:00:00 Past the end",
    ],
)
def test_a_list_of_times_gives_chapters(notes):
    found = [(it.start_s, it.title) for it in chapters_in_notes(notes, 4000)]
    assert found == [(0, "Hello"), (310, "The railway"), (3600, "Boats (old)")]


@pytest.mark.parametrize(
    "notes",
    [
        "We read John 3:16, Luke 4:10 and Mark 5:12.",
        "7:30 pm doors\n8:00 pm show\n9:30 pm drinks",
        "12:30 The one good bit",
    ],
)
def test_other_times_give_no_chapters(notes):
    assert chapters_in_notes(notes, 4000) == ()
