"""A stand-in for a server with OpenAI's chat API."""

import json
import re

BOWL = {"first_words": "Long day", "last_words": "Dinner is handled", "name": "Marlow's"}


def serve_chat(host, ads=(), *, finish="stop", tokens=500, rewrite=lambda text: text):
    """Propose each of `ads` wherever its first and last words are. Returns the API's address.

    An ad may have a `miscount` to add to its line numbers, and fields to be `told` instead.
    """

    def propose(lines):
        for ad in ads:
            first, last = (
                next((int(row) for row, text in lines.items() if ad[words] in text), None)
                for words in ("first_words", "last_words")
            )
            if None not in (first, last):
                rows = {
                    "first": first + ad.get("miscount", 0),
                    "last": last + ad.get("miscount", 0),
                }
                yield {"kind": "sponsor", **ad, **rows, **ad.get("told", {})}

    def answer(exchange):
        system, user = (it["content"] for it in json.loads(exchange.body)["messages"])
        opening, document = re.search(r'"opening": "(\w+)"', system)[1], json.loads(user)
        found = list(propose(document["lines"]))
        content = {"opening": opening, "closing": document["closing"], "ads": found}
        choice = {"message": {"content": rewrite(json.dumps(content))}, "finish_reason": finish}
        exchange.reply(json.dumps({"choices": [choice], "usage": {"total_tokens": tokens}}))

    host.handle("/v1/chat/completions", answer)
    return host.url("/v1")


def requests(host):
    return [json.loads(it.body) for it in host.requests_for("/v1/chat/completions")]


def questions(host):
    """The lines of each window that was asked about."""
    return [json.loads(it["messages"][1]["content"])["lines"] for it in requests(host)]
