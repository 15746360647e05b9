"""The backups in the data folder: listing, making, downloading and deleting them."""

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse

from podmill.api.context import TheLibrary, TheServer
from podmill.errors import Forbidden
from podmill.library.admin.saved_backups import SavedBackup
from podmill.validation import Model

router = APIRouter(prefix="/system/backups", tags=["Backups"])

_BYTES = "application/octet-stream"


class BackupList(Model):
    backups: list[SavedBackup]
    """The latest first."""
    obstacle: str | None
    """Why the latest try at a nightly backup failed, if it did."""


@router.get("")
def list_backups(library: TheLibrary, server: TheServer) -> BackupList:
    return BackupList(backups=library.backups.every(), obstacle=server.nightly.obstacle)


@router.post("", status_code=201)
def make_backup(library: TheLibrary) -> SavedBackup:
    """Back up the database, without the audio."""
    return library.backups.make()


@router.get("/{name}", response_class=FileResponse, responses={200: {"content": {_BYTES: {}}}})
def download_backup(library: TheLibrary, request: Request, name: str) -> FileResponse:
    """The file holds every listener's keys and logins, so a read-only token may not have it."""
    if request.state.read_only:
        raise Forbidden("A read-only token cannot download a backup.")
    path = library.backups.path_of(name)
    headers = {"Cache-Control": "no-store"}
    return FileResponse(path, headers=headers, media_type=_BYTES, filename=name)


@router.delete("/{name}", status_code=204)
def delete_backup(library: TheLibrary, name: str) -> None:
    library.backups.delete(name)
