"""Stock phrases of ads. They back up the tagger, and give a listener the reason for a cut.

Each list has English first, then German, Spanish, French, Italian, Portuguese and Dutch.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from podmill.ads.words.sentences import DOMAINS

Cue = Literal["sponsor", "code", "offer", "small_print", "other_show", "call_to_act", "address"]


@dataclass(frozen=True, slots=True)
class StockPhrase:
    cue: Cue
    reason: str
    pattern: re.Pattern[str]
    """Matches respelled text, in which every number is 9."""


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(phrases)})\b")


_THE_SHOW = r"(?:episode|show|podcast|program|segment|message)"

SPONSOR = StockPhrase(
    "sponsor",
    "names a sponsor",
    _any_of(
        r"brought to you (?:\w+ ){0,3}by",
        r"(?:sponsored|presented|paid for) by",
        rf"(?:{_THE_SHOW} is|we're|we are) (?:also )?(?:supported|made possible|powered) by",
        rf"(?:support (?:for (?:[\w']+ ){{1,8}})?|this {_THE_SHOW} )(?:also )?comes? from",
        r"(?:our|today's|this week's) (?:\w+ )?sponsors?",
        r"for (?:sponsoring|supporting|their support of) (?:this|the|today's)",
        r"paid (?:ad|advertisement|endorsement)",
        r"(?:prasentiert|gesponsert|unterstutzt) von|werbepartner(?:in)?",
        r"^(?:werbung|reklame|anzeige)$",
        r"(?:unser\w*|heutige\w) (?:\w+ )?\w*sponsor",
        r"(?:patrocinad[oa]|presentado) por|(?:nuestro|nosso) patrocinador",
        r"patrocinador de (?:este|hoy)",
        r"(?:sponsorisee?|vous est presentee?) par|notre (?:sponsor|partenaire)",
        r"collaboration commerciale",
        r"(?:offert[oa]|sponsorizzat[oa]) da|nostro sponsor|sponsor di (?:questa|questo|oggi)",
        r"mogelijk gemaakt door|onze sponsor",
    ),
)
ADDRESS = StockPhrase(
    "address",
    "gives an address or a number to call",
    _any_of(
        rf"(?<!patreon )dot (?:{DOMAINS})",
        r"(?:go to|head to|visit|at) (?!patreon )(?:\w+ ){1,3}slash",
        r"call (?:\w+ )?9",
        r"text \w+ to 9",
        r"download (?:the|our) (?:\w+ ){0,3}app",
        r"(?:punkt|punto|point|ponto|punt) (?:com|de|es|fr|it|nl)",
        r"descarga la app|telechargez l'appli\w*|scarica l'app|baixe o app",
    ),
)
CODE = StockPhrase(
    "code",
    "mentions a promo code",
    _any_of(
        r"(?:promo|offer|discount|coupon|use|with|enter) (?:my |our )?code|at checkout",
        r"(?:rabatt|gutschein|aktions|kortings)code|mit (?:dem|unserem) code|met de code",
        r"(?:con|usa|usando) el (?:codigo|cupon)|codigo (?:promocional|de descuento)",
        r"avec le code|code promo|codice sconto|con il codice|(?:com|use) o cupom",
    ),
)
OFFER = StockPhrase(
    "offer",
    "makes an offer",
    _any_of(
        r"(?:percent|dollars|pounds|half) off",
        r"free (?:9 day )?(?:trial|shipping|delivery|quote|demo|estimate|consultation)",
        r"(?:try|get started) (?:\w+ ){0,3}free",
        r"(?:months?|days) free",
        r"your first (?:order|purchase|month|box)",
        r"money back|limited time|save up to|bonus bets",
        r"rabatt|(?:kostenlos|gratis) (?:testen|ausprobieren)|de descuento|(?:prueba|envio) gratis",
        r"de (?:reduction|remise)|(?:mois|euros) offerts?|essai gratuit",
        r"di sconto|de desconto|korting",
    ),
)
CALL_TO_ACT = StockPhrase(
    "call_to_act",
    "urges you to buy or sign up",
    _any_of(
        r"(?:shop|order|book|apply|subscribe|register|sign up|join|switch|stream) (?:now|today)",
        r"at your (?:local|favou?rite) (?:retailer|store)",
        r"(?:learn|find out) more at",
        r"(?:ask|talk to|tell) your (?:doctor|pharmacist)",
        r"in (?:stores?|theaters)|your local \w+ dealer|available (?:now )?at|get tickets",
        r"jetzt (?:\w+ ){0,3}(?:sichern|bestellen|buchen|entdecken)|mehr (?:infos )?(?:auf|unter)",
        r"mas informacion en|llama (?:ya|ahora)|rendez vous sur|profitez|scopri di piu|saiba mais",
    ),
)
SMALL_PRINT = StockPhrase(
    "small_print",
    "has small print",
    _any_of(
        r"(?:terms|conditions|restrictions|exclusions|fees|rates) (?:may )?apply",
        r"(?:results|savings|prices|rates|availability|participation) (?:may )?var(?:y|ies)",
        r"see (?:\w+ ){0,4}(?:for details|terms)",
        r"member (?:fdic|sipc)|no purchase necessary|void where|while supplies last",
        r"(?:drink|play|enjoy|gamble) responsibly|gambling problem",
        r"subject to (?:credit|approval|terms|availability|change)",
        r"participating (?:\w+ )?(?:locations|stores|restaurants)|in all states|use as directed",
        r"risiken und nebenwirkungen|consulta (?:\w+ ){0,2}condiciones|aplican restricciones",
        r"(?:voir|soumise a) conditions|offre valable|sans engagement",
    ),
)
OTHER_SHOW = StockPhrase(
    "other_show",
    "says where to find a podcast",
    _any_of(
        r"(?:wherever|anywhere|everywhere) you (?:get|listen|find)",
        r"(?:on|app) apple podcasts?|favou?rite podcast app|new episodes",
        r"a show (?:that )?we recommend",
        r"wo es podcasts gibt|donde (?:\w+ ){0,2}escuch\w+ (?:tus )?podcasts?",
        r"toutes les plateformes|tutte le piattaforme",
    ),
)
CUES = (SPONSOR, CODE, OFFER, SMALL_PRINT, OTHER_SHOW, CALL_TO_ACT, ADDRESS)

HANDS_OVER = _any_of(
    r"be (?:right )?back|(?:quick|short|little|take a|after the) break",
    r"after (?:this|these)|stay with us|when we come back",
    r"(?:kurze|bisschen|zur) werbung|(?:una|petite) paus[ae]|page de pub",
)
TAKES_BACK = _any_of(
    r"(?:we're|we are|welcome) back|back to (?:the|my|our|you)|welcome to",
    r"(?:werbung|reklame) ende|estamos de vuelta|fin de la pub(?:licidad|licite)?",
)


def find_cues(texts: Sequence[str]) -> NDArray[np.bool_]:
    """For each sentence, whether it has each of `CUES`."""
    return np.stack([matches(cue.pattern, texts) for cue in CUES], 1)


def matches(pattern: re.Pattern[str], texts: Sequence[str]) -> NDArray[np.bool_]:
    return np.array([bool(pattern.search(text)) for text in texts], np.bool_)
