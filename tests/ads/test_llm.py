"""What servers other than OpenAI's answer."""

from podmill.ads.llm import Adviser, RunBudget
from podmill.ads.model import Finding
from podmill.net.client import HttpClient
from podmill.progress import SILENT
from podmill.timemap import Span
from podmill.transcripts.model import Segment, Transcript
from tests.ads.chat import serve_chat


def ask(url):
    """Whether a doubtful span became sure, and the notes."""
    doubtful, notes = Finding(Span(0, 9), "sponsor", False, 0.5, ()), []
    with HttpClient() as client:
        adviser = Adviser(client, url, "some-model", RunBudget(100_000))
        settled = adviser.settle(doubtful, Transcript((Segment("Buy it.", 0, 9),)), SILENT, notes)
    return settled.sure, " ".join(notes)


def test_a_whole_answer_counts_whatever_the_server_calls_its_end(host):
    assert ask(serve_chat(host, finish="eos")) == (True, "")


def test_a_wrong_model_or_address_is_named_as_the_likely_cause(host):
    sure, notes = ask(host.url())
    assert (sure, "check the model's name, and that the URL ends in /v1" in notes) == (False, True)
