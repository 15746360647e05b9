"""Every refusal and failure is answered as `{error, status}`."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic.alias_generators import to_camel
from starlette.exceptions import HTTPException

from podmill.errors import (
    AudioError,
    Conflict,
    DiskFull,
    FeedError,
    Forbidden,
    InvalidValue,
    NetworkError,
    NotFound,
    PodmillError,
    TranscriptError,
    Unavailable,
)
from podmill.library.accounts.access import LoginRefused
from podmill.validation import Model, describe_refusal

_STATUSES: dict[type[PodmillError], int] = {
    InvalidValue: 400,
    LoginRefused: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    TranscriptError: 409,
    AudioError: 409,
    NetworkError: 502,
    FeedError: 502,
    DiskFull: 507,
    Unavailable: 503,
}


class Error(Model):
    error: str
    status: int


# Naming the 4XX range also keeps FastAPI from describing a 422 that we never send.
RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Error, "description": "The request was refused, and nothing changed."},
    "5XX": {"model": Error, "description": "The publisher, the disk or Podmill failed."},
}


def error_response(
    status: int, message: str, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    # A lone surrogate, echoed from the request, could not be encoded.
    message = message.encode(errors="replace").decode()
    if status == 401:
        # Required with every 401, a wrong password's too.
        headers = headers or {"WWW-Authenticate": "Bearer"}
    return JSONResponse({"error": message, "status": status}, status, headers)


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(PodmillError)
    async def explained(request: Request, error: PodmillError) -> JSONResponse:
        statuses = (status for kind, status in _STATUSES.items() if isinstance(error, kind))
        field = ".".join(map(to_camel, error.field.split("."))) + ": " if error.field else ""
        return error_response(next(statuses, 500), f"{field}{error}")

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        if isinstance(error.body, bytes):
            return error_response(400, "body: Send JSON, with Content-Type: application/json.")
        return error_response(400, describe_refusal(error.errors()))

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> JSONResponse:
        return error_response(error.status_code, error.detail, error.headers)

    @app.exception_handler(Exception)
    async def unexpected(request: Request, error: Exception) -> JSONResponse:
        return error_response(500, "An unexpected fault, which the log describes.")
