from podmill.cutting.cut import CutResult as CutResult
from podmill.cutting.cut import cut_audio as cut_audio
from podmill.cutting.finder import Ad as Ad
from podmill.cutting.finder import find_ads as find_ads
from podmill.errors import AudioError as AudioError
from podmill.errors import Conflict as Conflict
from podmill.errors import InvalidValue as InvalidValue
from podmill.errors import NetworkError as NetworkError
from podmill.errors import NotFound as NotFound
from podmill.errors import PodmillError as PodmillError
from podmill.errors import TranscriptError as TranscriptError
from podmill.errors import Unavailable as Unavailable
from podmill.library import Library as Library
from podmill.library import open_library as open_library
from podmill.speech import transcribe as transcribe
from podmill.timemap import Span as Span
from podmill.transcripts.model import Segment as Segment
from podmill.transcripts.model import Transcript as Transcript
from podmill.worker.episodes import Worker as Worker

__version__: str
