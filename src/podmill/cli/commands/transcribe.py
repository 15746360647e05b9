import logging
from collections import Counter
from pathlib import Path
from typing import Any

import click

from podmill.cli.options import model_option
from podmill.files import disk_errors, replace_bytes
from podmill.progress import Progress
from podmill.speech import configured_endpoint, transcribe
from podmill.speech.language_tags import ENGLISH, require_language
from podmill.speech.options import DEFAULT_ENDPOINT_MODELS, MODEL_NAMES, choose_release
from podmill.transcripts.formats import MEDIA_TYPES, TranscriptFormat

log = logging.getLogger(__name__)


@click.command("transcribe")
@click.argument(
    "audio", nargs=-1, required=True, type=click.Path(exists=True, readable=False, path_type=Path)
)
@click.option(
    "--output-dir",
    type=click.Path(file_okay=False, path_type=Path),
    allow_from_autoenv=False,
    help="Folder for the transcripts, which are named after the audio.",
)
@click.option(
    "--overwrite", is_flag=True, help="Transcribe again what has a transcript in that folder."
)
@click.option("--speakers", is_flag=True, help="Say who speaks: Speaker 1, Speaker 2 and so on.")
@click.option(
    "--to",
    type=click.Choice(list(MEDIA_TYPES), case_sensitive=False),
    default="txt",
    show_default=True,
    help="Format to write. json has the times of each word.",
)
@click.option("--language", metavar="CODE", help="Such as en or de.  [default: detected]")
@model_option(help=f"One of {', '.join(MODEL_NAMES)}.")
@click.option(
    "--model-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Folder that holds the models.  [default: your cache folder]",
)
@click.option(
    "--endpoint-url",
    allow_from_autoenv=False,
    metavar="URL",
    help="Send the speech to this OpenAI-compatible API, such as https://api.openai.com/v1. "
    "Its key is read from PODMILL_ENDPOINT_API_KEY.",
)
@click.option(
    "--endpoint-model",
    allow_from_autoenv=False,
    metavar="NAME",
    help=f"The model to ask that API for.  [default: {', or else '.join(DEFAULT_ENDPOINT_MODELS)}]",
)
def command(
    audio: tuple[Path, ...],
    output_dir: Path | None,
    overwrite: bool,
    to: TranscriptFormat,
    endpoint_url: str | None,
    endpoint_model: str | None,
    **options: Any,
) -> None:
    """Turn the speech in audio or video files, or in folders of them, into text.

    One file's transcript goes to standard output. Those of several go to --output-dir, or else
    each beside its audio, and their paths to standard output. Models are downloaded on first use.
    """
    from podmill.audio.folders import reported
    from podmill.cli.terminal import printable, terminal
    from podmill.speech.model import keeping_models
    from podmill.transcripts.write import write_transcript

    endpoint = configured_endpoint(endpoint_url, endpoint_model)
    # A wrong choice is wrong usage, and not a failure of each file in turn.
    choose_release(options["model"], require_language(options["language"] or ENGLISH))

    def text_of(file: Path, progress: Progress) -> str:
        transcript = transcribe(file, endpoint=endpoint, progress=progress, **options)
        if not transcript.segments:
            log.warning("No speech was found in %s.", file)
        return write_transcript(transcript, to)

    if len(audio) == 1 and not audio[0].is_dir() and not output_dir:
        with terminal() as progress:
            text = text_of(audio[0], progress)
        click.echo(text, nl=False)
        return
    targets, done = _transcript_paths(audio, output_dir, to), 0
    with terminal() as progress, keeping_models():
        for file, target in targets.items():
            with reported(file), disk_errors(target):
                if target.exists() and not overwrite:
                    log.info("Skipping %s: %s is there already.", file, target)
                else:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    replace_bytes(target, text_of(file, progress).encode())
                    click.echo(printable(click.format_filename(target)))
                done += 1
    if done < len(targets):
        raise click.exceptions.Exit(1)


def _transcript_paths(
    audio: tuple[Path, ...], output_dir: Path | None, format: TranscriptFormat
) -> dict[Path, Path]:
    """`talk.mp3` gets `talk.vtt`, or `talk.mp3.vtt` if there is also a `talk.m4a`."""
    from podmill.audio.folders import find_audio, name_key

    copies = {
        file: output_dir.expanduser() / name if output_dir else file
        for file, name in find_audio(audio).items()
    }
    stems = Counter(name_key(it.with_suffix("")) for it in copies.values())

    def path_for(copy: Path) -> Path:
        is_alone = stems[name_key(copy.with_suffix(""))] == 1
        return copy.with_name(f"{copy.stem if is_alone else copy.name}.{format}")

    return {file: path_for(copy) for file, copy in copies.items()}
