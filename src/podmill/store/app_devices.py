"""The devices that apps register. Apps insist on them, but nothing here depends on one."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select

from podmill.store.schema import app_devices


@dataclass(frozen=True)
class Device:
    id: str
    caption: str = ""
    type: str = "other"


def every(connection: Connection, listener_id: int) -> list[Device]:
    theirs = select(*app_devices.c["id", "caption", "type"]).filter_by(listener_id=listener_id)
    return [Device(*row) for row in connection.execute(theirs.order_by(app_devices.c.id))]


def put(connection: Connection, listener_id: int, device: Device) -> None:
    connection.execute(delete(app_devices).filter_by(listener_id=listener_id, id=device.id))
    connection.execute(insert(app_devices).values(listener_id=listener_id, **vars(device)))
