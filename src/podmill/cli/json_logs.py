"""Logs as JSON, one object a line, for collectors."""

import json
import logging
import sys
from datetime import UTC, datetime

import click

from podmill.net.redact import redact_urls

log_format_option = click.option(
    "--log-format",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="With json, each line of the log is one object.",
)


def json_handler() -> logging.Handler:
    """A handler for Podmill's log, which from now on also gets what libraries would print."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_JsonLines())
    # Not the root logger's: libraries that keep silent there, such as urllib3, name addresses.
    logging.lastResort = handler
    logging.getLogger("py.warnings").addHandler(handler)
    logging.captureWarnings(True)
    return handler


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            entry["exception"] = redact_urls(self.formatException(record.exc_info))
        return json.dumps(entry)
