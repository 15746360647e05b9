"""Artwork for our own pages: fetched by the server, redrawn small, and kept."""

import hashlib
import io
import threading

from PIL import Image, ImageOps

from podmill.errors import NetworkError, NotFound
from podmill.library.media.cache import load_cached, save_cached
from podmill.library.resources import Resources
from podmill.net.client import Scope
from podmill.net.policy import MIB, Purpose
from podmill.store.feeds import StoredFeed
from podmill.urls import API

MEDIA_TYPE = "image/webp"
SIDE_PX = 600
MAX_PIXELS = 36_000_000

_IMAGE = Purpose(max_bytes=32 * MIB, max_total_s=30, patience_s=5)
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
# One decoded cover can take 150 MB.
_DECODING = threading.Lock()


def version_of(url: str) -> str:
    """Names the picture at `url` without giving the address away."""
    return hashlib.sha256(url.encode()).hexdigest()[:16]


def artwork_url(feed: StoredFeed) -> str | None:
    url = feed.show.image_url
    return f"{API}/feeds/{feed.slug}/artwork?v={version_of(url)}" if url else None


def feed_artwork(library: Resources, feed: StoredFeed) -> bytes:
    """The show's cover, fetched again only when the feed gives a new address for it."""
    url = feed.show.image_url
    if url is None:
        raise NotFound("The show has no artwork.")
    picture = load_cached(library, feed.id, "artwork", version_of(url))
    if picture is None:
        picture = fetch_artwork(library.scope_of(feed), url)
        save_cached(library, feed.id, "artwork", version_of(url), picture)
    return picture


def fetch_artwork(scope: Scope, url: str) -> bytes:
    """Only pixels survive, so no byte that a publisher wrote is served from our origin."""
    response = scope.request("GET", url, purpose=_IMAGE)
    response.raise_for_status()
    try:
        with _DECODING, Image.open(io.BytesIO(response.body), formats=_FORMATS) as image:
            return _redraw(image)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise NetworkError("The artwork is not a whole JPEG, PNG, WebP or GIF picture.") from None


def _redraw(image: Image.Image) -> bytes:
    image.draft("RGB", (SIDE_PX, SIDE_PX))  # A JPEG can be decoded at a fraction of its size.
    if image.width * image.height > MAX_PIXELS:
        raise NetworkError(f"The artwork is larger than the limit of {MAX_PIXELS:,} pixels.")
    if image.mode == "I;16":  # Converted as it is, nearly every shade would be white.
        image = image.point(lambda shade: shade / 256)
    small = image.convert("RGBA" if image.has_transparency_data else "RGB")
    small.thumbnail((SIDE_PX, SIDE_PX), Image.Resampling.LANCZOS)
    output = io.BytesIO()
    ImageOps.exif_transpose(small).save(output, "WEBP", quality=82, method=2)
    return output.getvalue()
