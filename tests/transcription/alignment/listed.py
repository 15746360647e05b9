"""Made-up talk, and a recogniser that needs no sound and mishears one word in eight."""

import random
from dataclasses import replace

from podmill.timemap import TimeMap
from podmill.transcripts.model import Segment
from podmill.transcripts.prose import join_text

LATIN = [a + b + c + d for a in "bdfgklmnprst" for b in "aeiou" for c in "lmnrst" for d in "aeiou"]
HAN = [chr(0x4E00 + n) for n in range(1800)]


class ListedRecogniser:
    def __init__(self, spoken, duration_s, seed):
        chance = random.Random(seed)
        self._spoken = [replace(it, text="um") if chance.random() < 1 / 8 else it for it in spoken]
        self.audio, self.finish = self, lambda: duration_s
        self.words, self.probes, self.passages = [], [], []

    def recognise(self, probes, passages=()):
        self.probes += probes
        self.passages += passages
        heard = TimeMap(self.probes + self.passages)
        self.words = [it for it in self._spoken if heard.removes(it.start_s + 0.1)]


def sentences(chance, count, vocabulary=LATIN):
    weights = [1 / rank for rank in range(1, len(vocabulary) + 1)]
    return [chance.choices(vocabulary, weights, k=chance.randint(6, 18)) for _ in range(count)]


def timed(said, speed=1):
    words, time_s = [], 0
    for sentence in said:
        for word in [*sentence[:-1], sentence[-1] + "."]:
            words.append(Segment(word, time_s, time_s + 0.3))
            time_s += 0.33 / speed
        time_s += 0.5 / speed
    return words, time_s


def grouped(words, size):
    groups = [words[start : start + size] for start in range(0, len(words), size)]
    return [Segment(join_text(word.text for word in it), it[0].start_s) for it in groups]
