"""Signed addresses stop working while an episode waits for its turn."""

from podmill.net.errors import HttpStatusError


def may_have_expired(error: BaseException) -> bool:
    """Whether to read the feed afresh, and to try once more if it now gives another address.

    Signing hosts answer 401, 403 or 410. Some answer 400 or 404, which counts only for an address
    that seems to carry a token: otherwise every dead link would cost a download of the feed.
    """
    if not isinstance(error, HttpStatusError):
        return False
    return error.status in (401, 403, 410) or (error.status in (400, 404) and error.signed)
