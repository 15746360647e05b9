"""The gpodder.net API, as far as AntennaPod, gPodder and Kasts use it to sync."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Path, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import TypeAdapter
from starlette.exceptions import HTTPException

from podmill.api.context import TheLibrary
from podmill.api.sync.login import CHALLENGE, COOKIE
from podmill.api.sync.messages import (
    SentActions,
    SentChange,
    Since,
    TheApp,
    action_json,
    json_body,
    parse_json,
)
from podmill.errors import FeedError, InvalidValue
from podmill.feeds.model import Subscription
from podmill.feeds.opml import parse_opml, write_opml
from podmill.library.sync.reports import DeviceSettings


async def _require_own_user(request: Request) -> None:
    if not request.state.app.has_username(request.path_params["user"]):
        raise HTTPException(401, "The app password belongs to another user name.", CHALLENGE)


router = APIRouter(dependencies=[Depends(_require_own_user)])

DeviceId = Annotated[str, Path(pattern=r"^[^\x00-\x1f]{1,200}$")]
ListFormat = Literal["json", "opml", "txt"]
_ADDRESSES = TypeAdapter(list[str])


@router.get("/api/2/subscriptions/{user}/{device}.json")
def get_subscription_changes(library: TheLibrary, app: TheApp, since: Since = 0) -> Response:
    return JSONResponse(vars(library.sync.subscription_changes(app, since)))


@router.get("/api/2/episodes/{user}.json")
def get_episode_actions(
    request: Request, library: TheLibrary, app: TheApp, since: Since = 0
) -> Response:
    """Always `aggregated`: only an episode's latest actions are kept."""
    podcast, device = map(request.query_params.get, ("podcast", "device"))
    found = library.sync.actions(app, since, podcast=podcast, device=device)
    actions = list(map(action_json, found.actions))
    return JSONResponse({"actions": actions, "timestamp": found.timestamp})


@router.post("/api/2/subscriptions/{user}/{device}.json")
def change_subscriptions(
    library: TheLibrary, app: TheApp, device: DeviceId, change: SentChange
) -> Response:
    timestamp = library.sync.change_subscriptions(app, change.add, change.remove, device)
    return JSONResponse({"timestamp": timestamp, "update_urls": []})


@router.post("/api/2/episodes/{user}.json")
def add_episode_actions(library: TheLibrary, app: TheApp, actions: SentActions) -> Response:
    return JSONResponse({"timestamp": library.sync.report(app, actions), "update_urls": []})


@router.post("/api/2/auth/{user}/login.json")
def log_in() -> Response:
    """Like any request that gets this far with a password, it is answered with the cookie."""
    return Response()


@router.post("/api/2/auth/{user}/logout.json")
def log_out() -> Response:
    response = Response()
    response.delete_cookie(COOKIE)
    return response


@router.get("/api/2/devices/{user}.json")
def list_devices(library: TheLibrary) -> Response:
    count = len(library.sync.subscriptions())
    return JSONResponse([{**vars(it), "subscriptions": count} for it in library.sync.devices()])


@router.post("/api/2/devices/{user}/{device}.json")
def change_device(
    library: TheLibrary,
    device: DeviceId,
    settings: Annotated[DeviceSettings, Depends(json_body(DeviceSettings))],
) -> Response:
    library.sync.change_device(device, settings)
    return Response()


@router.api_route("/api/2/sync-devices/{user}.json", methods=["GET", "POST"])
def get_device_groups(library: TheLibrary) -> Response:
    """A listener's devices always share their shows, whatever grouping is asked for."""
    ids = [it.id for it in library.sync.devices()]
    return JSONResponse({"synchronized": [ids] if ids else [], "not-synchronized": []})


@router.get("/subscriptions/{user}.{format}")
@router.get("/subscriptions/{user}/{device}.{format}")
def list_subscriptions(library: TheLibrary, format: ListFormat) -> Response:
    urls = library.sync.subscriptions()
    if format == "opml":
        opml = write_opml([Subscription(url, url) for url in urls], "Podmill")
        return Response(opml, media_type="text/x-opml")
    if format == "txt":
        return PlainTextResponse("".join(f"{url}\n" for url in urls))
    return JSONResponse(urls)


@router.put("/subscriptions/{user}/{device}.{format}")
async def upload_subscriptions(
    request: Request, library: TheLibrary, app: TheApp, device: DeviceId, format: ListFormat
) -> Response:
    """Only adds. That one device lacks a show is no request to remove it from the others."""
    urls = await run_in_threadpool(_read_list, await request.body(), format)
    await run_in_threadpool(library.sync.change_subscriptions, app, urls, [], device)
    return Response()


def _read_list(body: bytes, format: ListFormat) -> list[str]:
    if format == "json":
        return parse_json(_ADDRESSES, body)
    if format == "txt":
        return body.decode(errors="replace").splitlines()
    try:
        return [it.url for it in parse_opml(body)]
    except FeedError as error:
        raise InvalidValue(str(error)) from None
