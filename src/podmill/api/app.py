"""The web application, put together."""

from typing import Any

from fastapi import Depends, FastAPI

from podmill import __version__
from podmill.api import (
    apps,
    artwork,
    auth,
    backups,
    cuts,
    directory,
    episode_actions,
    episodes,
    feeds,
    listen,
    listeners,
    metrics,
    opml,
    player,
    queue,
    quotes,
    search,
    settings,
    speakers,
    statistics,
    status,
    webhooks,
)
from podmill.api.context import Server
from podmill.api.errors import RESPONSES, add_error_handlers
from podmill.api.guard import SESSION_COOKIE, Guard, is_open
from podmill.api.headers import DefaultHeaders
from podmill.api.roles import LISTENERS_ROUTES, check_role
from podmill.api.sync import gpodder, nextcloud
from podmill.api.ui import add_ui
from podmill.urls import API, LISTEN

_MODULES = (
    status,
    metrics,
    auth,
    listeners,
    apps,
    settings,
    backups,
    opml,  # Before the feeds, whose {slug} would take its paths.
    feeds,
    directory,
    artwork,
    episodes,
    episode_actions,
    speakers,
    player,
    cuts,
    queue,
    search,
    quotes,
    statistics,
    webhooks,
)


def create_app(server: Server, token: str) -> FastAPI:
    app = _routes()
    app.state.server = server
    add_ui(app, server.ui_folder)
    app.add_middleware(Guard, server=server, token=token)
    app.add_middleware(DefaultHeaders)
    return app


def describe_api() -> dict[str, Any]:
    """The OpenAPI document."""
    return _routes().openapi()


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Add what the guard enforces, since FastAPI cannot see into middleware."""
        document = super().openapi()
        document["components"]["securitySchemes"] = {
            "token": {"type": "http", "scheme": "bearer"},
            "session": {"type": "apiKey", "in": "cookie", "name": SESSION_COOKIE},
        }
        for path, operations in document["paths"].items():
            for operation in operations.values():
                operation["security"] = [] if is_open(path) else [{"token": []}, {"session": []}]
                if not (is_open(path) or operation["operationId"] in LISTENERS_ROUTES):
                    operation["x-admin-only"] = True
        return document


def _routes() -> FastAPI:
    app = _App(
        title="Podmill",
        version=__version__,
        openapi_url=f"{API}/openapi.json",
        # Both pages load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    # First, since paths are tried in turn, and apps ask far more often than people.
    for protocol in (gpodder, nextcloud):
        app.include_router(protocol.router, include_in_schema=False)
    for module in _MODULES:
        app.include_router(
            module.router, prefix=API, responses=RESPONSES, dependencies=[Depends(check_role)]
        )
    app.include_router(listen.router, prefix=LISTEN, include_in_schema=False)
    add_error_handlers(app)
    return app
