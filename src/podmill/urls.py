"""The paths at which the server answers, for the replies that link to them."""

API = "/api/v1"
EPISODE = "/feeds/{slug}/episodes/{id}"
LISTEN = "/listen"
