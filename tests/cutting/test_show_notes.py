import pytest

from podmill.cutting.show_notes import retime_notes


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
