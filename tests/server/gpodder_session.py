"""One sync by gPodder's own code. It runs under the system's Python, where Debian installs that.

Arguments: the server, the user name, the password, and a feed to subscribe to. It then plays the
first episode of the show that the server gives it, and prints what it knows as JSON.
"""

import json
import sys

import gpodder
from gpodder import core, my

server, username, password, own_feed = sys.argv[1:]
gpodder.prefix = gpodder.home  # Where it looks for extensions, and so finds none.
app = core.Core()
settings = app.config.mygpo
settings.server, settings.username, settings.password = server, username, password
settings.device.uid, settings.enabled = "desk", True
client = my.MygPoClient(app.config)
client.create_device()
client.set_subscriptions([own_feed])
client._worker_proc(forced=True)

(added,) = (it.url for it in client.get_received_actions() if it.is_add and it.url != own_feed)
podcast = app.model.load_podcast(added)
first, second = sorted(podcast.get_all_episodes(), key=lambda it: it.title)
by_url = {(added, it.url): it for it in (first, second)}
client.process_episode_actions(lambda *urls: by_url.get(urls))
client.on_download([first])
client.on_playback_full(first, 0, 4, first.total_time)
client._worker_proc(forced=True)
print(json.dumps({"added": added, "position": second.current_position, "on": settings.enabled}))
app.shutdown()
