"""Getting a model's published files: from the model folder, the hub's cache, or the hub."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
from huggingface_hub import try_to_load_from_cache as find_in_cache
from huggingface_hub.utils.tqdm import tqdm

from podmill.errors import PodmillError, Unavailable
from podmill.progress import Advance, Progress
from podmill.speech.options import Release

log = logging.getLogger(__name__)

_ANSWER_TIMEOUT_S = 10
_RETRY_AFTER_S = 300


def fetch_published(release: Release, files: Sequence[str], root: Path, progress: Progress) -> Path:
    """Return a folder that holds `files`. The network is used only for those not at hand."""
    by_hand = root / release.name
    if all((by_hand / file).is_file() for file in files):
        return by_hand
    try:
        if missing := [file for file in files if not _cached(release, file)]:
            _download(release, missing, progress)
    except PodmillError:
        raise
    # The hub's client lets through the errors of whichever HTTP library its version uses.
    except Exception as error:
        reason = getattr(error, "strerror", None) or type(error).__name__
        raise Unavailable(
            f"The speech model {release.name} is not on this machine, and downloading it from "
            f"Hugging Face failed ({reason}). Connect to the internet and try again, "
            f"or run `hf download {release.repository} {' '.join(files)} --revision "
            f"{release.revision} --local-dir {release.name}` elsewhere and copy that folder into "
            f"{root}. --model-dir or PODMILL_MODEL_DIR names another place.",
            retry_after_s=_RETRY_AFTER_S,
        ) from error
    return Path(_cached(release, "config.json")).parent


def _cached(release: Release, file: str) -> str:
    path = find_in_cache(release.repository, file, revision=release.revision)
    return path if isinstance(path, str) else ""


def _download(release: Release, files: Sequence[str], progress: Progress) -> None:
    # Asked first because this fails at once when offline, where a download retries at length.
    addresses = [hf_hub_url(release.repository, file, revision=release.revision) for file in files]
    sizes = [get_hf_file_metadata(url, timeout=_ANSWER_TIMEOUT_S).size or 0 for url in addresses]
    log.info("Downloading the speech model %s (%.0f MB), once.", release.name, sum(sizes) / 1e6)
    with progress.task(f"Downloading {release.name}", sum(sizes), "bytes") as advance:
        for file in files:
            hf_hub_download(
                release.repository, file, revision=release.revision, tqdm_class=_relay(advance)
            )


def _relay(advance: Advance) -> type[tqdm]:
    class Relay(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **{**options, "disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            advance(n or 0)

        # Xet reports each byte twice: as received, and as written. Given these two methods, the
        # hub's client sends the first count here instead of to a second bar of this class.
        def update_transfer(self, n: float | None = 1) -> None:
            advance(0)

        def set_transfer_postfix_str(self, *arguments: Any, **options: Any) -> None:
            pass

    return Relay
