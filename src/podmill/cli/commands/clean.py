import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from podmill.cli.detection import (
    check_one_episode,
    detection_options,
    opened_reviewer,
    read_show_notes,
)
from podmill.files import disk_errors
from podmill.progress import Progress
from podmill.timecodes import parse_timecode
from podmill.timemap import Span

if TYPE_CHECKING:
    from podmill.cutting.batch import Batch

log = logging.getLogger(__name__)


class _SpanType(click.ParamType[Span]):
    name = "START-END"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Span:
        start, _, end = re.sub("[–—−]", "-", value).partition("-")
        start_s, end_s = parse_timecode(start), parse_timecode(end)
        if start_s is None or end_s is None:
            self.fail(f"{value!r} is not a span such as 90-135.5 or 1:30-2:15.5.", param, ctx)
        if end_s <= start_s:
            self.fail(f"{value!r} must end after it starts.", param, ctx)
        return Span(start_s, end_s)


@click.command("clean")
@click.argument("audio", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@click.option(
    "--output-dir",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Folder for the cut files, which keep their names.",
)
@click.option(
    "--skip-existing",
    is_flag=True,
    help="Leave out each file whose own cut is there already, to go on from an earlier run.",
)
@click.option("--overwrite", is_flag=True, help="Replace a different file that has a cut's name.")
@click.option(
    "--transcript",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The audio's transcript. It helps to find ads, and is written beside the cut, retimed.",
)
@click.option(
    "--remove",
    multiple=True,
    type=_SpanType(),
    help="Cut just this span, in seconds or h:mm:ss, and look for no ads. Repeat it for more.",
)
@detection_options
def command(
    audio: tuple[Path, ...],
    output_dir: Path,
    skip_existing: bool,
    overwrite: bool,
    transcript: Path | None,
    remove: tuple[Span, ...],
    **detection: Any,
) -> None:
    """Write copies of audio files, or of folders of them, without their ads.

    The spans are those that `podmill ads` would cut, and doubtful ones stay in. MP3 and AAC are not
    re-encoded. Tags, artwork and file dates are kept, chapters move with the audio, and covers and
    transcripts that lie beside a file go along. No input is ever written over. The path of each
    cut, and of the --transcript, goes to standard output.
    """
    from podmill.audio.folders import find_audio, reported
    from podmill.cli.terminal import printable, terminal
    from podmill.cutting.batch import Batch

    output_dir = output_dir.expanduser()
    names = find_audio(audio, output_dir)
    check_one_episode(len(names), transcript, detection["notes"])
    detection["show_notes"] = read_show_notes(detection.pop("notes"))
    wanted, existing = set(), 0
    with terminal() as progress:
        batch = Batch(names, output_dir, transcript, overwrite=overwrite)
        for source in sorted(names, key=names.__getitem__):  # Any order gives the same numbers.
            with reported(source), disk_errors(output_dir):
                exists = batch.place(source, resuming=skip_existing).exists()
                existing += exists
                if not (exists and skip_existing):
                    wanted.add(source)
        sources = [source for source in names if source in wanted]
        if done := existing if skip_existing else 0:
            log.info("Skipping %d of %d files, which are there already.", done, len(names))
        elif existing and not (overwrite or remove):  # Said now, since finding ads takes long.
            log.warning(
                "%d of %d files are there already, and will be left as they are. Give "
                "--skip-existing to save the time, or --overwrite.",
                *(existing, len(names)),
            )
        given = ((source, batch.clean(source, remove, progress)) for source in sources)
        for source, cut in given if remove else _without_ads(batch, sources, progress, **detection):
            written: list[Path] = []
            with reported(source):
                written.extend(cut)
                done += 1
            for path in written:
                click.echo(printable(click.format_filename(path)))
    if done < len(names):
        raise click.exceptions.Exit(1)


def _without_ads(
    batch: "Batch", sources: list[Path], progress: Progress, show_notes: str, model: str, **llm: Any
) -> Iterator[tuple[Path, Iterator[Path]]]:
    from podmill.ads.files import search_files

    with opened_reviewer(**llm) as reviewer:
        for searched in search_files(
            sources,
            batch.transcript_of,
            show_notes=show_notes,
            model=model,
            reviewer=reviewer,
            progress=progress,
        ):
            yield searched.path, batch.remove_ads(searched, progress)
