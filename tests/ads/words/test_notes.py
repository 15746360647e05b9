import pytest
from hypothesis import given
from hypothesis import strategies as st

from podmill.ads.words.notes import read_notes

TEXT = """Our guest keeps a lighthouse: https://www.skerry.org/diary

Sponsors:
Fernwick: warm socks, at https://fernwick.com/keeper
Blue Kettle - https://bit.ly/3abc
-----
Follow us at instagram.com/keepers or write to post@keepers.fm"""
HTML = """<p>Our guest <a href="https://www.skerry.org/diary">keeps a lighthouse</a></p>
<h2>Sponsors</h2><ul><li><a href='https://fernwick.com/keeper?a=1&amp;b=2'>Warm socks</a></li>
<li>Blue Kettle: <a href="https://bit.ly/3abc">tea</a></li></ul><hr>
<p>Follow us at instagram.com/keepers or write to post@keepers.fm</p>"""


@pytest.mark.parametrize(
    "notes", [TEXT, TEXT.replace("\n", "\r\n"), "\ufeff" + TEXT, TEXT.upper(), HTML]
)
def test_tells_a_guests_link_from_the_sponsors(notes):
    assert read_notes(notes) == ({"skerry", "fernwick"}, {"fernwick", "bluekettle"})


@pytest.mark.parametrize(
    "line",
    [
        "Get 20% off at fernwick.co.uk",
        "This episode is brought to you by Fernwick.",
        "Mit dem Code TURM spart ihr auf fernwick.de",
        "Patrocinado por Fernwick",
        "Merci à notre partenaire : https://shop.fernwick.fr",
    ],
)
def test_an_offer_or_a_word_for_sponsorship_advertises_a_name(line):
    assert "fernwick" in read_notes(line).advertised


def test_links_after_the_sponsors_section_are_only_links():
    notes = "<h2>Sponsor</h2><p>fernwick.com</p><h2>Links</h2><p>skerry.org</p>"
    assert read_notes(notes) == ({"fernwick", "skerry"}, {"fernwick"})


@given(st.lists(st.sampled_from(["<a href=", ">", "sponsor ", ".com", "\n", ": "]) | st.text()))
def test_any_notes_give_names_of_one_word(parts):
    assert all(name.split() == [name] for names in read_notes("".join(parts)) for name in names)
