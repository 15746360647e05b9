"""Listeners: the caller, and for admins the others."""

from fastapi import APIRouter

from podmill.api.context import RowId, TheLibrary
from podmill.library.accounts.listeners import (
    InvitedListener,
    ListedListener,
    Me,
    Naming,
    NewListener,
)
from podmill.validation import Model

router = APIRouter(tags=["Listeners"])


class ListenerList(Model):
    listeners: list[ListedListener]


@router.get("/me")
def get_me(library: TheLibrary) -> Me:
    return library.listeners.me()


@router.patch("/me")
def rename_me(library: TheLibrary, change: Naming) -> Me:
    return library.listeners.rename(change.name)


@router.post("/me/rotate-key")
def rotate_my_keys(library: TheLibrary) -> Me:
    """Replace the caller's `feedUrl` and, since that feed gives them away, each show's too."""
    return library.listeners.rotate_keys()


@router.get("/listeners")
def list_listeners(library: TheLibrary) -> ListenerList:
    return ListenerList(listeners=library.listeners.all())


@router.post("/listeners", status_code=201)
def add_listener(library: TheLibrary, new: NewListener) -> InvitedListener:
    return library.listeners.add(new.name, is_admin=new.is_admin)


@router.post("/listeners/{id}/invite")
def invite_listener_again(library: TheLibrary, listener_id: RowId) -> InvitedListener:
    """A new link, for one that was lost or for a forgotten password."""
    return library.listeners.invite_again(listener_id)


@router.delete("/listeners/{id}", status_code=204)
def delete_listener(library: TheLibrary, listener_id: RowId) -> None:
    """Remove a listener with their logins and progress, and the shows that nobody else has."""
    library.listeners.remove(listener_id)
