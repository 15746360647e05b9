from podmill.ads.words import read_words
from podmill.transcripts.model import Segment, Transcript


def timed(text):
    words = text.split()
    return Transcript(tuple(Segment(it, n * 0.35, n * 0.35 + 0.3) for n, it in enumerate(words)))


def test_a_garbled_read_is_cut_if_its_stock_phrases_survive():
    before = "The mill stood idle all that summer and the miller took his tools to town. " * 3
    read = (
        "This episode is brought to you by Quill bank kettles. Quill bank makes a kettle that "
        "boils in a minute. Try it for 30 days, risk free. O to quill bank not come slash mill, "
        "and use promo code mill from 2% off your starter, the rain came back in autumn. "
    )
    after = "The wheel turned again and the village had its flour before the frost. " * 3
    [ad] = [it for it in read_words(timed(before + read + after)).spans if it.sure]
    assert abs(ad.start_s - 0.35 * len(before.split())) < 1
    assert ad.end_s < 0.35 * len((before + read).split()) + 1
