"""What a caller may say of a feed."""

from typing import Annotated

from pydantic import AfterValidator, Field

from podmill.errors import NetworkError
from podmill.library.shows.starting import Start
from podmill.net.address import Address
from podmill.settings import FeedSettings
from podmill.validation import Input, with_fields_of


def check_source_url(url: str) -> str:
    try:
        Address.parse(url)
    except NetworkError:
        raise ValueError("Input should be an http or https address") from None
    return url.strip()


SourceUrl = Annotated[str, Field(max_length=4096), AfterValidator(check_source_url)]
Slug = Annotated[str, Field(pattern=r"^\w[\w-]*$", max_length=100)]


@with_fields_of(FeedSettings)
class FeedOverrides(Input):
    """Any of a feed's settings. Null clears an override."""


class NewFeed(FeedOverrides):
    source_url: SourceUrl
    slug: Slug | None = None
    start: Start = "new"
    """`latest` also prepares the newest three. `beginning` keeps three ready, oldest first."""


class FeedChange(FeedOverrides):
    source_url: SourceUrl = Field(default_factory=str)
    """A new address for the same show, such as one with a new token. It is read first."""
