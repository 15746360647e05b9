from pathlib import Path

import click

from podmill.cli.options import model_option
from podmill.speech import configured_endpoint, transcribe
from podmill.speech.options import DEFAULT_ENDPOINT_MODELS, MODEL_NAMES
from podmill.transcripts.formats import MEDIA_TYPES, TranscriptFormat


@click.command("transcribe")
@click.argument("audio", type=click.Path(exists=True, dir_okay=False, path_type=Path))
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
    audio: Path,
    to: TranscriptFormat,
    language: str | None,
    model: str,
    model_dir: Path | None,
    endpoint_url: str | None,
    endpoint_model: str | None,
) -> None:
    """Turn the speech in an audio or video file into text.

    The transcript goes to standard output. Models are downloaded on first use.
    """
    from podmill.cli.terminal import terminal
    from podmill.transcripts.write import write_transcript

    with terminal() as progress:
        transcript = transcribe(
            audio,
            language=language,
            model=model,
            model_dir=model_dir,
            endpoint=configured_endpoint(endpoint_url, endpoint_model),
            progress=progress,
        )
    if not transcript.segments:
        click.echo("No speech was found.", err=True)
    click.echo(write_transcript(transcript, to), nl=False)
