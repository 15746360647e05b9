"""A quick check that a download is a transcript, which parses as little of it as possible."""

from podmill.transcripts.detect_format import detect_format


def check_download(data: bytes, *, expect_html: bool = True) -> str | None:
    """Return the extension that the content settles, or None, as for plain text.

    Raises `TranscriptError` for a body that is not worth keeping: nothing, no cues, an error
    page, audio, an image, or JSON or Podlove XML that is cut off. Unless `expect_html`, a web
    page passes only if it has the times or speakers of a transcript.
    """
    extension = detect_format(data)
    if extension in (".json", ".html", ".xml"):
        _check_body(data, extension, expect_html)
    return extension


def _check_body(data: bytes, extension: str, expect_html: bool) -> None:
    # Imported here, so that a run that meets only subtitles loads no decoder and no parser.
    from podmill.text import decode_text
    from podmill.transcripts.readers import json_segments, podlove_xml, web_page

    text = decode_text(data)
    if extension == ".json":
        json_segments.check_json(text)
    elif extension == ".xml":
        podlove_xml.check_xml(text)
    else:
        web_page.check_html(text, expected=expect_html)
