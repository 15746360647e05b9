"""Detecting the error messages that servers send in place of a file."""

import re

_APOLOGY = r"(?i)^(?:(?:oops|whoops|uh.oh|sorry|we're sorry)\W+)+"
_PREAMBLE = r"(?:(?:an?|error|http|status|code|[45]\d\d)\b\W*+){0,5}"
_THING = (
    r"(?:(?:the|this|that|your) )?(?:requested |specified )?"
    r"(?:page|file|url|link|key|object|resource|content|document|transcript(?:ion)?|episode"
    r"|podcast|site|website|service|server|account|domain|token|signature|request|session)"
    r"(?: /\S*| you(?:'re| are| were)? (?:looking for|requested))? "
)
_WHAT_FAILED = (
    r"(?:is |was |has |has been )?(?:temporarily |currently )?"
    r"(?:not found|(?:could ?n[o']t|can ?not|can't) be (?:found|satisfied)|does ?n[o']t exist"
    r"|(?:not|no longer) (?:yet )?(?:available|ready)|unavailable|expired|suspended|for sale"
    r"|(?:still )?(?:processing|being processed))(?: on this server| yet)?"
)
_PHRASES = (
    r"forbidden|unauthori[sz]ed|gone|bad (?:request|gateway)|gateway time-?out|too many requests"
    r"|(?:access|permission) denied|(?:internal )?server error|application error|rate limit \w+"
    r"|(?:fatal |unexpected )?error(?: has)? occurred|something went wrong|that's an error"
    r"|(?:invalid|missing|expired) (?:token|signature|key|request)|no such (?:file|key).*"
    r"|no transcript(?: is)?(?: available| found)?|cannot get /\S*|upstream connect error.*"
    r"|(?:we )?(?:could ?n[o']t|can ?not|can't) find (?:the|that|this) page.*"
    r"|(?:please |you must |you need to )?(?:log|sign) ?in(?: required| to .*)?"
    r"|authentication required|(?:under|down for) maintenance|just a moment|attention required"
    r"|checking your browser.*|(?:please )?verify(?:ing)? (?:that )?you(?: are|'re) .*"
    r"|are you a (?:robot|human)|(?:please |you need to )?enable (?:javascript|js|cookies).*"
    r"|javascript is (?:required|disabled).*|loading|redirecting|welcome to nginx|null|undefined"
    r"|(?:seite )?nicht gefunden|página n[oã]o? encontrada|page (?:introuvable|non trouvée)"
)
_BARE_ERROR = r"(?:fatal )?error(?: code)?(?: \d+)?|[45]\d\d"
_ERROR_MESSAGE = rf"(?i){_PREAMBLE}(?:(?:{_THING})?{_WHAT_FAILED}|{_PHRASES}|{_BARE_ERROR})"
_SENTENCE_BREAK = r"[.!…?]+(?:\s|$)|\n|:\s"


def is_error_message(text: str) -> bool:
    """Whether text opens with a whole sentence such as "404 Not Found" or "Please sign in".

    A sentence that only mentions such words does not count: shows talk about errors too.
    """
    opening = re.sub(_APOLOGY, "", text[:200].replace("’", "'"))
    first = re.split(_SENTENCE_BREAK, opening, maxsplit=1)[0]
    return re.fullmatch(_ERROR_MESSAGE, first.strip(' "')) is not None
