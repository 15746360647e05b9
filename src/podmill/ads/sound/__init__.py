"""Sound that occurs more than once: in other episodes, or in a second download.

samples -> fingerprint -> landmarks -> index -> leads -> compare -> matches -> repeats
"""

from podmill.ads.sound.fingerprint import Fingerprint, Fingerprinter, fingerprint_file
from podmill.ads.sound.index import MemoryIndex, SoundIndex
from podmill.ads.sound.insertions import find_insertions
from podmill.ads.sound.repeats import Occurrence, Repeat, find_passages, find_repeats

__all__ = [
    "Fingerprint",
    "Fingerprinter",
    "MemoryIndex",
    "Occurrence",
    "Repeat",
    "SoundIndex",
    "find_insertions",
    "find_passages",
    "find_repeats",
    "fingerprint_file",
]
