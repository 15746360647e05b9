import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from podmill.cli.detection import (
    check_one_episode,
    detection_options,
    opened_reviewer,
    read_show_notes,
)
from podmill.timecodes import format_timecode

if TYPE_CHECKING:
    from podmill.ads.detect import Detection


@click.command("ads")
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False))
@click.option(
    "--transcript",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The publisher's transcript of the audio. It shows what was inserted, and saves time.",
)
@click.option("--json", "as_json", is_flag=True, help="Write JSON, with times in seconds.")
@detection_options
def command(
    files: tuple[str, ...],
    transcript: Path | None,
    as_json: bool,
    notes: Path | None,
    model: str,
    **llm: Any,
) -> None:
    """Find the ads in audio files, folders of them, or timed transcripts, and say why.

    Several files are taken for episodes of one show, so that an ad which they share is known by its
    sound. A span is cut if it is sure, held if it is doubtful, and kept if it is no ad.
    """
    from podmill.ads.files import read_transcript_file, search_files
    from podmill.audio.folders import find_audio
    from podmill.cli.terminal import terminal

    as_typed = {Path(name): name for name in files}
    paths = list(find_audio(list(as_typed)))
    check_one_episode(len(paths), transcript, notes)
    show_notes, reports = read_show_notes(notes), []
    with terminal() as progress, opened_reviewer(**llm) as reviewer:
        given = read_transcript_file(transcript) if transcript else None
        for it in search_files(
            paths,
            lambda _: given,
            show_notes=show_notes,
            model=model,
            reviewer=reviewer,
            progress=progress,
        ):
            reports.append(_report(as_typed.get(it.path, str(it.path)), it.detection))
            if not as_json:
                _print(reports[-1])
    if as_json:
        click.echo(json.dumps(reports, indent=2))
    if len(reports) < len(paths):
        raise click.exceptions.Exit(1)


def _report(name: str, detection: "Detection") -> dict[str, Any]:
    from podmill.settings import SharedSettings

    ads = [
        {
            "start": round(it.span.start_s, 3),
            "end": round(it.span.end_s, 3),
            "action": it.action(SharedSettings()),
            "category": it.category or "show",
            "confidence": round(it.confidence, 3),
            "evidence": it.reason,
        }
        for it in detection.findings
    ]
    return {"file": name, "ads": ads} | ({"notes": detection.notes} if detection.notes else {})


def _print(report: dict[str, Any]) -> None:
    from podmill.cli.terminal import printable

    click.echo(printable(click.format_filename(report["file"])))
    for ad in report["ads"]:
        times = f"{format_timecode(ad['start'])}-{format_timecode(ad['end'])}"
        click.echo(printable(f"  {times}  {ad['action']:4}  {ad['category']}: {ad['evidence']}"))
    for note in report.get("notes", ()):
        click.echo(printable(f"  {note}"))
    if not report["ads"] and "notes" not in report:
        click.echo("  No ads were found.")
