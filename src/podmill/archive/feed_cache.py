"""The last copy of each feed, which is what makes an answer of 304 usable.

An unchanged feed may still have work in it: episodes that failed, were filtered out or were
deleted. A copy is one line of JSON that says where it is from, and then the feed's bytes.
"""

import json
import logging
from dataclasses import astuple, replace
from http import HTTPStatus

from podmill.archive.cache import Cache
from podmill.download.feed import FeedPage, Validators, request_feed
from podmill.errors import DiskError
from podmill.net.client import Scope
from podmill.net.response import Response

log = logging.getLogger(__name__)


def request_changed(cache: Cache, scope: Scope, url: str) -> FeedPage:
    """The feed's first page: with the status 304, the copy. Only the host's faults raise."""
    try:
        with cache.open(url) as file:
            resource, validators = json.loads(file.readline())
            known, body = Validators(*validators), file.read()
    except (OSError, ValueError, TypeError):
        return request_feed(scope, url)
    response = request_feed(scope, url, known)
    if response.status != HTTPStatus.NOT_MODIFIED:
        return response
    # If a redirect now leads elsewhere, that host has judged another file's date by its own.
    is_same = _resource(response) == resource
    return replace(response, body=body) if is_same else request_feed(scope, url)


def keep_copy(cache: Cache, url: str, response: Response) -> None:
    validators = Validators.of(response)
    forbidden = "no-store" in response.headers.get("Cache-Control", "").lower()
    if forbidden or validators == Validators():
        return
    head = json.dumps([_resource(response), astuple(validators)])
    try:
        cache.keep(url, f"{head}\n".encode(), response.body)
    except DiskError as error:
        log.warning("The feed will be downloaded whole next time. %s", error)


def _resource(response: Response) -> str:
    return response.url.partition("?")[0]
