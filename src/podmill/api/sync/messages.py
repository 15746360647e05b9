"""What the two protocols share: their request bodies, and the form of an episode action."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Query, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, TypeAdapter, ValidationError

from podmill.library.sync.passwords import App
from podmill.library.sync.reports import Action, ReportedAction

_T = TypeVar("_T")


class SubscriptionChange(BaseModel):
    add: list[str] = []
    remove: list[str] = []


def parse_json(kind: TypeAdapter[_T], body: bytes) -> _T:
    try:
        return kind.validate_json(body)
    except ValidationError as error:
        errors = [{**it, "loc": ("body", *it["loc"])} for it in error.errors()]
        raise RequestValidationError(errors) from None


def json_body(kind: Any) -> Callable[[Request], Awaitable[Any]]:
    """FastAPI goes by the Content-Type, and gPodder calls its JSON a form."""
    adapter: TypeAdapter[Any] = TypeAdapter(kind)

    async def read(request: Request) -> Any:
        return parse_json(adapter, await request.body() or b"{}")

    return read


async def _app(request: Request) -> App:
    app: App = request.state.app
    return app


TheApp = Annotated[App, Depends(_app)]
Since = Annotated[int, Query(ge=0, lt=2**63)]
SentChange = Annotated[SubscriptionChange, Depends(json_body(SubscriptionChange))]
SentActions = Annotated[list[ReportedAction], Depends(json_body(list[ReportedAction]))]


def action_json(action: Action) -> dict[str, Any]:
    """Unknown values are left out, since AntennaPod reads a null as the text "null"."""
    fields = {
        "podcast": action.podcast,
        "episode": action.episode,
        "guid": action.guid,
        "device": action.device,
        "action": action.verb,
        "timestamp": f"{datetime.fromtimestamp(action.acted_at, UTC):%Y-%m-%dT%H:%M:%S}",
        "started": action.started_s,
        "position": action.position_s,
        "total": action.total_s,
    }
    return {name: value for name, value in fields.items() if value is not None}
