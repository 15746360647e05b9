"""The options of every command that finds ads."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from podmill.cli.options import model_option, together
from podmill.errors import InvalidValue

if TYPE_CHECKING:
    from podmill.ads.llm import LlmReviewer

detection_options = together(
    click.option(
        "--notes",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="The episode's show notes, as text or HTML. They often name its sponsors.",
    ),
    model_option(),
    click.option(
        "--llm-url",
        metavar="URL",
        help="Have an LLM read the episode, at an OpenAI-compatible API such as "
        "http://localhost:11434/v1. Its key is read from PODMILL_LLM_API_KEY.",
    ),
    click.option("--llm-model", metavar="NAME", help="The model to ask that API for."),
    click.option(
        "--llm-max-tokens",
        type=click.IntRange(0),
        default=100_000,
        show_default=True,
        help="The most tokens that this run may spend there.",
    ),
)


def check_one_episode(file_count: int, transcript: Path | None, notes: Path | None) -> None:
    if file_count > 1 and transcript:
        raise InvalidValue("A transcript belongs to one episode: give one audio file with it.")
    if file_count > 1 and notes:
        raise InvalidValue("Show notes belong to one episode: give one file with --notes.")


def read_show_notes(path: Path | None) -> str:
    if path is None:
        return ""

    from podmill.files import read_file
    from podmill.net.policy import FILE
    from podmill.text import decode_text

    return decode_text(read_file(path, FILE.max_bytes))


@contextmanager
def opened_reviewer(
    llm_url: str | None, llm_model: str | None, llm_max_tokens: int
) -> Iterator["LlmReviewer | None"]:
    if not llm_url:
        yield None
        return

    from podmill.ads.llm import Chat, LlmReviewer, RunBudget
    from podmill.net.client import HttpClient
    from podmill.net.policy import NetworkPolicy
    from podmill.settings import check_llm_url

    if not llm_model:
        raise InvalidValue("--llm-url needs --llm-model.")
    try:
        url = check_llm_url(llm_url)
    except ValueError as error:
        raise InvalidValue(f"--llm-url: {error}.") from None
    # A request that is sent again may be paid for again, unseen by the cap.
    with HttpClient(NetworkPolicy(http_retry_total=0)) as client:
        yield LlmReviewer(Chat(client, url, llm_model, RunBudget(llm_max_tokens)))
