"""A podcast app that syncs as AntennaPod does, by either protocol."""

import time
from datetime import UTC, datetime

import feedparser

_NEXTCLOUD = "/index.php/apps/gpoddersync"


def timestamp(seconds_ago=0):
    return f"{datetime.fromtimestamp(time.time() - seconds_ago, UTC):%Y-%m-%dT%H:%M:%S}"


def action(podcast, episode, position=None, total=None, *, verb="play", ago=0, guid=None):
    times = {} if position is None else {"started": 0, "position": position, "total": total}
    named = {"podcast": podcast, "episode": episode} | ({"guid": guid} if guid else {})
    return named | {"action": verb, "timestamp": timestamp(ago)} | times


class Phone:
    """It asks for the changes since its last download or upload, whichever came later."""

    def __init__(self, http, login, protocol="gpodder"):
        self.http, self.auth = http, (login["username"], login["password"])
        self.since = {"shows": 0, "actions": 0}
        shows = f"/api/2/subscriptions/{login['username']}/phone.json"
        actions = f"/api/2/episodes/{login['username']}.json"
        self.downloads = self.uploads = {"shows": shows, "actions": actions}
        if protocol == "nextcloud":
            actions = f"{_NEXTCLOUD}/episode_action"
            self.downloads = {"shows": f"{_NEXTCLOUD}/subscriptions", "actions": actions}
            shows = f"{_NEXTCLOUD}/subscription_change/create"
            self.uploads = {"shows": shows, "actions": f"{actions}/create"}

    def shows(self):
        """The addresses to add, and those to remove."""
        changes = self._call("GET", "shows")
        return changes["add"], changes["remove"]

    def actions(self):
        return [
            it | {"action": it["action"].lower()} for it in self._call("GET", "actions")["actions"]
        ]

    def subscribe(self, *add, remove=()):
        self._call("POST", "shows", {"add": add, "remove": remove})

    def report(self, *actions):
        self._call("POST", "actions", actions)

    def audio_in(self, feed_url):
        """The audio's address for each title in a feed of ours."""
        entries = feedparser.parse(self.http.get(feed_url).content).entries
        return {it.title: it.enclosures[0].href for it in entries}

    def _call(self, method, stream, body=None):
        if method == "GET":
            since = {"since": self.since[stream]}
            reply = self.http.get(self.downloads[stream], params=since, auth=self.auth)
        else:
            reply = self.http.post(self.uploads[stream], json=body, auth=self.auth)
        assert reply.status_code == 200, reply.text
        self.since[stream] = reply.json()["timestamp"]
        return reply.json()
