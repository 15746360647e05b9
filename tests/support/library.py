"""The API over any data folder, in this process, with no worker until `api.work()`."""

from contextlib import contextmanager

from fastapi.testclient import TestClient

from podmill.api.app import create_app
from podmill.api.context import Server
from podmill.library import open_library
from podmill.net.policy import NetworkPolicy
from tests.support.server import TOKEN, Api


@contextmanager
def opened(folder, database_url=None):
    with (
        open_library(folder, NetworkPolicy(), database_url) as library,
        TestClient(create_app(Server(library, None), TOKEN)) as http,
    ):
        yield Api(http, library)
