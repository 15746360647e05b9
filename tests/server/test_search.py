"""Search, from a publisher's transcript to the API and the command line."""

import json
import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from podmill.feeds import model
from podmill.search.passages import PASSAGE_WORDS, Passage, divide_episode
from podmill.search.postings import index_document
from podmill.search.query import parse_query
from podmill.search.snippets import make_snippet
from podmill.store import episodes, feeds, passages
from podmill.transcripts.model import Segment, Transcript
from tests.support.commands import podmill
from tests.support.rss import item
from tests.support.server import Show, day


def timed(pieces):
    """A transcript in which piece n begins at second n."""
    rows = [{"startTime": n, "endTime": n + 0.5, "body": it} for n, it in enumerate(pieces)]
    return json.dumps({"version": "1.0.0", "segments": rows})


@pytest.fixture
def publish(api, host):
    """`publish(title=transcript)` processes a feed's episodes, in the order given."""

    def feed(slug="a", /, language="en", **transcripts):
        show = Show(host, slug, extra=f"<language>{language}</language>")
        for title, text in transcripts.items():
            link = host.serve(f"/{slug}/{title}", text if isinstance(text, str) else timed(text))
            show.items.append(item(title, transcripts=[link]))
        api.subscribe(show)
        api.bulk(slug, list(transcripts))
        api.work()
        assert set(api.statuses(slug).values()) == {"completed"}

    return feed


def hits(api, text, field="title", **params):
    """Of the full matches."""
    found = api.get("/search", q=text, limit=50, **params)["hits"]
    return [hit[field] for hit in found if not hit["partial"]]


def marked(api, text):
    return [
        "".join(f"[{part['text']}]" if part["match"] else part["text"] for part in parts)
        for parts in hits(api, text, "parts")
    ]


def numbered(count):
    return [f"w{n}" for n in range(count)]


def indexed_rows(library):
    with library.database.read() as connection:
        spoken = "SELECT count(*) FROM passages WHERE source = 'transcript'"
        return connection.exec_driver_sql(spoken).scalar()


def turns(*spoken):
    """A transcript of (speaker, text) turns, which last a minute each."""
    rows = [
        {"startTime": 60 * n, "endTime": 60 * (n + 1), "speaker": speaker, "body": text}
        for n, (speaker, text) in enumerate(spoken)
    ]
    return json.dumps({"version": "1.0.0", "segments": rows})


def test_a_hit_has_its_episode_its_cues_time_and_a_plain_snippet(api, publish):
    publish(one=["Good morning, all.", "🎉 We like 1 < 2 & Crème Brûlée!", "Bye for now."])
    hit = {
        "slug": "a",
        "episodeId": api.episodes("a")["one"]["episodeId"],
        "title": "one",
        "feedTitle": "a",
        "published": None,
        "source": "transcript",
        "partial": False,
        "speaker": None,
        "start": 1,
        "end": 2,
        "originalStart": 1,
        "originalEnd": 2,
        "snippet": "🎉 We like 1 < 2 & Crème Brûlée! Bye for now.",
        "parts": [
            {"text": "🎉 We like 1 < 2 & ", "match": False},
            {"text": "Crème Brûlée", "match": True},
            {"text": "! Bye for now.", "match": False},
        ],
    }
    assert api.get("/search", q="creme brulee") == {"hits": [hit], "total": 1, "capped": False}


def test_an_untimed_transcript_is_found_without_a_time(api, publish):
    publish(one="Ada: Nobody timed this talk.\n\nBen: Nor this reply about walruses.\n")
    assert hits(api, "walruses", "start") == hits(api, "walruses", "originalStart") == [None]


def test_cut_speech_is_not_found_and_later_speech_moves(api, host):
    api.subscribe(Show(host, "a", 1, audio=True))
    api.bulk("a")
    api.work()
    assert hits(api, "word4", "start") == [4.1]
    cut = api.act("a", "a1", "cuts", {"start": 3, "end": 6}, status=201)
    api.act("a", "a1", "recut")
    api.work()
    assert hits(api, "word4") == []
    assert hits(api, "word8", "start") == [pytest.approx(5.1, abs=0.06)]
    assert hits(api, "word8", "originalStart") == [pytest.approx(8.1)]
    api.act("a", "a1", f"cuts/{cut['id']}/restore")
    api.act("a", "a1", "recut")
    api.work()
    assert hits(api, "word4", "start") == [4.1]


def test_every_word_and_phrase_is_found_once_at_its_own_time(api, publish):
    words = numbered(3 * PASSAGE_WORDS)
    publish(one=words, two=["Another episode follows."])
    for first in (0, 84, 99, 100, 114, 115, 199, 200):
        for length in (1, 2, 16, 17, 100):
            phrase = " ".join(words[first : first + length])
            assert hits(api, f'"{phrase}"', "start") == hits(api, phrase, "start") == [first]
    assert hits(api, '"w299 another"') == []
    assert hits(api, f'"{" ".join(words[99:130])} w5"') == []


def test_phrases_are_found_wherever_a_plain_scan_finds_them(api, publish):
    chance = random.Random(4)
    words = chance.choices("abc", k=10 * PASSAGE_WORDS)
    publish(one=words)
    for _ in range(40):
        first, length = chance.randrange(len(words)), chance.choice([1, 2, 4, 6, 30])
        phrase = words[first : first + length]
        starts = [n for n in range(len(words)) if words[n : n + len(phrase)] == phrase]
        first_in_passage = {n // PASSAGE_WORDS: n for n in reversed(starts)}
        found = hits(api, f'"{" ".join(phrase)}"', "start")
        assert sorted(found) == sorted(first_in_passage.values())


def test_words_on_both_sides_of_a_passages_edge_make_one_hit(api, publish):
    words = numbered(2 * PASSAGE_WORDS)
    words[10] = words[103] = "echo"
    publish(one=words)
    assert hits(api, "w105 w95", "start") == [95]
    assert hits(api, "w105 echo", "start") == [103]


def test_a_snippet_shows_each_word_in_its_context(api, publish):
    words = numbered(3 * PASSAGE_WORDS)
    publish(one=words)

    def around(n):
        return " ".join([*words[n - 12 : n], f"[w{n}]", *words[n + 1 : n + 13]])

    assert marked(api, "w170 w100") == [f"… {around(100)} … {around(170)} …"]


@pytest.mark.parametrize("quotes", ['""', "“”", "„“", "«»", "「」"])
def test_quotes_ask_for_the_words_in_order_across_cues(api, publish, quotes):
    publish(ordered=["We need solar,", "power and rain."], mixed=["The power of solar."])
    assert hits(api, f"{quotes[0]}solar power{quotes[1]}") == ["ordered"]
    assert hits(api, f"{quotes[0]}solar power") == ["ordered", "mixed"]


SAME = {
    "Straße": "STRASSE",
    "İstanbul": "istanbul",
    "Diyarbakır": "DIYARBAKIR",
    "Søren": "soren",
    "Łódź": "lodz",
    "Nguyễn": "nguyen",
    "œuvre": "oeuvre",
    "cafe\u0301": "café",
    "ΟΔΥΣΣΕΑΣ": "Οδυσσέας",
    "ёлка": "елка",
    "مُحَمَّـد": "محمد",
    "أحمد": "احمد",
    "۱۴۰۳": "1403",
    "שָׁלוֹם": "שלום",
    "צה״ל אמר": 'צה"ל',
    "don’t": "DON'T",
    "isn't": "isnt",
    "Ada’s": "ada",
    "Hawaiʻi": "hawai'i",
    "Sil\xadben": "silben",
    "ＮＨＫの": "nhk",
    "COVID-19": "covid 19",
    "$25,000": "25000",
    "3,500,000": "3,500,000",
    "C++": "c++",
    "F#": "f#",
    "我们今天讨论人工智能。": "人工智能",
    "我用iPhone拍照": "iphone",
    "ﾎﾟｯﾄﾞｷｬｽﾄを聞く": "ポッドキャスト",
    "서울에서 만나요": "서울",
    "ฉันชอบกินข้าวผัด": "ข้าว",
    "यह किताब है": "किताब",
}
DIFFERENT = {
    "किताबें": "किताब",
    "दिल": "दाल",
    "мой": "мои",
    "ข้าว": "ขาว",
    "がき": "かき",
    "人工和智能": "人工智能",
    "won't": "won",
    "C": "C++",
    "C#": "C",
    "category": "cat*",
}


def test_spelling_is_folded_as_each_scripts_readers_expect(api, publish):
    publish(**{f"e{n}": [said, "and so on"] for n, said in enumerate(SAME)})
    for n, typed in enumerate(SAME.values()):
        assert hits(api, typed) == [f"e{n}"], typed


def test_different_words_stay_different(api, publish):
    publish(**{f"e{n}": [said, "and so on"] for n, said in enumerate(DIFFERENT)})
    for n, (said, typed) in enumerate(DIFFERENT.items()):
        assert f"e{n}" in hits(api, said)
        assert f"e{n}" not in hits(api, typed), typed


def test_a_chinese_word_is_found_across_recognised_tokens(api, publish):
    publish(one=["我们", "讨论", "人工", "智能", "。"])
    assert marked(api, "工智") == ["我们讨论人[工智]能。"]
    assert hits(api, "工智", "start") == [0]


def test_words_are_stemmed_in_their_transcripts_language_unless_quoted(api, host, publish):
    publish("en", english=["Our subscriptions are running out."])
    publish("de", language="de-AT", german=["Wir bauen Häuser für Generationen."])
    publish("vi", language="vi", unstemmed=["Chúng tôi thích pumps."])
    assert marked(api, "subscription runs") == ["Our [subscriptions] are [running] out."]
    assert hits(api, "Haus") == hits(api, "Häusern Generation") == ["german"]
    assert hits(api, '"subscription"') == hits(api, "pump") == []
    assert (hits(api, '"subscriptions"'), hits(api, "pumps")) == (["english"], ["unstemmed"])


def test_full_matches_come_by_relevance_and_then_partial_ones(api, publish):
    publish(
        twice=["Green tea, always green tea."],
        older=["Some green tea."],
        newer=["More green tea."],
        turned=["Is tea green?"],
        half=["Green, green, green, only green."],
        none=["Nothing of the kind."],
    )
    assert hits(api, "green tea") == ["twice", "newer", "older", "turned"]
    page = api.get("/search", q="green tea", offset=3, limit=2)
    assert [(hit["title"], hit["partial"]) for hit in page["hits"]] == [
        ("turned", False),
        ("half", True),
    ]
    assert page["total"] == 5
    assert hits(api, 'green "coffee"') == []


def test_a_question_finds_its_subject(api, publish):
    publish(one=["What did you say?"], two=["Heat pumps work in winter."], three=["What is it?"])
    first = api.get("/search", q="what about Ada's heat-pump in the winter?")["hits"][0]
    assert (first["title"], first["partial"]) == ("two", True)


def test_the_whole_library_is_ranked_and_counted(api, publish):
    passage = " ".join(["tea", "is", "green", *["la"] * (PASSAGE_WORDS - 3)])
    publish("old", best=["Green tea, green tea, green tea and green tea."])
    publish("new", endless=[passage] * 2100)
    found = api.get("/search", q="green tea")
    assert (found["hits"][0]["title"], found["total"], found["capped"]) == ("best", 2101, False)
    assert len(api.get("/search", q="green tea", offset=2090)["hits"]) == 11
    pages = [api.get("/search", q='"tea is green"', offset=it) for it in (0, 2090)]
    assert [(it["capped"], len(it["hits"])) for it in pages] == [(True, 20), (False, 10)]


def test_a_hit_names_its_speaker_and_keeps_turns_apart(api, publish):
    publish(
        one=turns(("Ada Byron", "I like tea"), ("Ben", "I like coffee"), ("Ada Byron", "Really"))
    )
    assert (marked(api, "coffee"), hits(api, "coffee", "speaker")) == (["I like [coffee]"], ["Ben"])
    assert marked(api, "tea coffee") == ["I like [tea]\nBen: I like [coffee]"]
    assert hits(api, "like", "start", speaker="ben") == [60]
    assert hits(api, "like", "speaker", speaker="BYRON") == ["Ada Byron"]
    assert hits(api, "coffee", speaker="Ada") == hits(api, "like", speaker="Be") == []
    assert hits(api, "tea coffee", speaker="Ben") == []


def test_a_hit_starts_at_its_sentence_even_inside_a_long_turn(api, publish):
    sentences = [f"Dr. Who spent 3.5 days on topic{n:02} alone." for n in range(30)]
    publish(one=turns(("Ada", " ".join(sentences))))
    for n in (0, 9, 10, 11, 29):
        [hit] = api.get("/search", q=f"topic{n:02}")["hits"]
        assert hit["start"] == pytest.approx(2 * n, abs=0.1)
        assert hit["snippet"].startswith(sentences[n])


def test_titles_notes_and_chapters_are_found_and_follow_the_feed(api, host, library):
    chapters = json.dumps({"chapters": [{"startTime": 1, "title": "Otters at play"}]})
    extra = (
        "<description><![CDATA[<p>With <b>seals</b></p><p>and walruses</p>]]></description>"
        f'<podcast:chapters url="{host.serve("/chapters", chapters)}"/>'
    )
    show = Show(host, "a")
    show.add("Walruses", extra=extra, guid="same")
    api.subscribe(show)
    api.bulk("a")
    api.work()
    assert (marked(api, "seal"), hits(api, "seal", "source")) == (
        ["With [seals] and walruses"],
        ["notes"],
    )
    assert (hits(api, "otter", "source"), hits(api, "otter", "start")) == (["chapter"], [1])
    assert hits(api, "walrus", "source") == ["transcript"]

    show.items[0] = show.items[0].replace("<title>Walruses", "<title>Narwhals")
    api.post("/feeds/a/refresh")
    [outdated] = library.search.outdated()
    library.search.reindex(outdated)
    assert (hits(api, "narwhal", "source"), library.search.outdated()) == (["title"], [])


def test_the_date_filters_include_both_days(api, host):
    show = Show(host, "a", 3)
    show.add("undated")
    api.subscribe(show)
    api.bulk("a")
    api.work()
    second = str(day(2).date())
    assert sorted(hits(api, "this", since=second)) == ["a2", "a3"]
    assert hits(api, "this", since=second, until=second) == ["a2"]
    api.get("/search", q="this", since="9999-12-31", until=second, status=400)


def test_merged_blocks_agree_with_a_plain_scan_through_any_changes(library, monkeypatch):
    monkeypatch.setattr("podmill.store.postings.MERGE_EVERY", 4)
    chance, said = random.Random(7), {}
    with library.database.write() as connection:
        feed = feeds.add(connection, "a", "http://127.0.0.1/a", model.Show("a"))
        episodes.add(connection, feed.id, [model.Episode(str(n), "") for n in range(12)])
    for _ in range(40):
        number = chance.randrange(12)
        # Some are so long that they fill blocks, but for one passage that says something.
        padding = [Passage("transcript", "la", "la ", b"", b"")] * chance.choice([0, 0, 0, 3000])
        document = divide_episode(Transcript((Segment(" ".join(chance.sample("bcdefg", 3))),)))
        document.passages[1:1] = padding
        with library.database.write() as connection:
            pk = episodes.by_id(connection, feed.id, str(number)).pk
            if chance.random() < 0.2:
                passages.remove(connection, [pk])
                said.pop(str(number), None)
            else:
                passages.save(connection, pk, feed.id, document, index_document(document))
                said[str(number)] = document.passages[-1].words
        word = chance.choice("bcdefg")
        found = library.search.find(word)
        expected = sorted(key for key, words in said.items() if word in words)
        assert (sorted(it.episode_id for it in found.hits), found.total) == (
            expected,
            len(expected),
        )


def test_the_feed_filter(api, publish):
    publish("a", one=["Shared words."])
    publish("b", two=["Shared words."])
    assert (hits(api, "shared", feed="a"), hits(api, "shared", feed="")) == (
        ["one"],
        ["two", "one"],
    )
    assert hits(api, "#1") == []
    assert "'c'" in api.get("/search", q="shared", feed="c", status=404)["error"]


def test_reprocessing_and_deleting_leave_nothing_behind(api, host, library, publish):
    publish("a", one=["Old walrus."], two=["A walrus."])
    publish("b", three=["A walrus.", *numbered(PASSAGE_WORDS)])
    host.serve("/a/one", timed(["New walrus."]))
    api.act("a", "one", "reprocess")
    api.work()
    assert (hits(api, "old"), hits(api, "new"), indexed_rows(library)) == ([], ["one"], 4)
    api.bulk("a", "one", "delete")
    assert (hits(api, "walrus"), indexed_rows(library)) == (["three", "two"], 3)
    api.call("DELETE", "/feeds/b")
    assert (hits(api, "walrus"), indexed_rows(library)) == (["two"], 1)


def test_operators_are_only_words_and_punctuation_finds_nothing(api, publish):
    publish(one=["Near or far, and not here."])
    for text in ["NEAR(", 'far"', "far*", "-far", "^far", "far\0", "OR", "AND NOT", "far,near"]:
        assert hits(api, text) == ["one"], text
    for text in ["", " ", '"', '""', "*", "?!…", "\0", "\u0301", "🎉", "+#"]:
        assert api.get("/search", q=text) == {"hits": [], "total": 0, "capped": False}, text


def test_too_long_a_query_is_refused_with_the_limit(api):
    assert "1,000 characters" in api.get("/search", q="word " * 2000, status=400)["error"]
    assert "100 words" in api.get("/search", q="a " * 101, status=400)["error"]
    assert hits(api, "a " * 100) == hits(api, "a" * 1000) == []


def test_any_text_is_a_query(api, publish):
    publish(one=["a 0 C++ don't 人"])

    @settings(max_examples=100, derandomize=True, deadline=None)
    @given(st.text(max_size=30) | st.text("a0C+#'\"“*(人 \0\u0301", max_size=12))
    def check(text):
        assert hits(api, text) in ([], ["one"])

    check()


@settings(max_examples=300, derandomize=True, suppress_health_check=[HealthCheck.too_slow])
@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Cf"]), max_size=30))
def test_whatever_is_said_matches_itself(text):
    query = parse_query(text)
    document = divide_episode(Transcript((Segment(text, 7),)))
    index_document(document)
    assert len(document.passages[1:]) == bool(query.terms)
    for passage in document.passages[1:]:
        match = query.match(passage.words.split(), [], "en", {})
        assert not match.is_partial
        snippet = make_snippet(query, match, (None, passage, None), "en", {}.get)
        assert snippet.start_s == 7


def test_the_command_prints_what_the_api_finds(api, library, publish):
    publish("a", one=["Hello there.", "Green \u202etea\u009b."])
    publish("b", two=["Green tea again."])
    run = podmill("search", "green", "tea", "--data-dir", library.folder, "--feed", "a")
    assert run.stdout == "00:00:01  a: one\n  Green \\u202etea.\n\n"
    assert (run.returncode, run.stderr) == (0, "1 of 1 hit.\n")
    run = podmill("search", "tea", "--data-dir", library.folder, "--json", "--limit", 1)
    assert json.loads(run.stdout) == api.get("/search", q="tea", limit=1)


def test_the_command_does_not_make_a_library(tmp_path):
    run = podmill("search", "tea", "--data-dir", tmp_path / "mistyped")
    assert (run.returncode, run.stdout) == (1, "")
    assert "no library in" in run.stderr
    assert not (tmp_path / "mistyped").exists()
