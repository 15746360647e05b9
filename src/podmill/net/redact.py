"""Addresses that are safe to show.

A private feed's token may be anywhere in its path or query, and may look like any word. So logs,
errors and reports name only the host.
"""

import re

MASK = "***"

# The login runs to the last @, since people paste passwords that hold a bare /, ? or #. A colon
# that begins a port does not begin such a password.
_LOGIN = re.compile(
    r"^((?:[a-z][a-z0-9+.-]*:)?//|)(?:[^/?#]*|[^/?#:\[]*:(?!\d{1,5}/|//).*[^/])@", re.I | re.S
)
_SITE = re.compile(r"(?:[^/?#]*//)?[^/\\?#;&\s]*")
_URL = re.compile(r"""[a-z][a-z0-9+.-]{1,20}://[^\s"<>]+""", re.I)


def redact_url(url: str) -> str:
    """The scheme, host and port alone. Never raises, whatever the text."""
    site = _SITE.match(_LOGIN.sub(r"\1", url.strip()))
    assert site is not None
    return site[0]


def redact_urls(text: str) -> str:
    """For text that another library wrote, such as a traceback."""
    return _URL.sub(lambda url: redact_url(url[0]), text)


def mask_login(url: str) -> str:
    """Mask the user name, which is often the token, and the password."""
    return _LOGIN.sub(rf"\1{MASK}@", url.strip()) if "@" in url else url.strip()
