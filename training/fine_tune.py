"""Teaching the network from labelled words."""

import random
import time
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from podmill.ads.words.tagger import KINDS, MARKS, WINDOW_TOKENS
from podmill.ads.words.vocabulary import Vocabulary
from training.network import Network
from training.splicing import Word

_BATCH_WINDOWS = 8
_LENGTHS = [WINDOW_TOKENS] * 5 + [WINDOW_TOKENS // 3]
"""Short windows teach it to judge a spot that comes with no context."""
_SMOOTHING = 0.01
_MARK_WEIGHTS = torch.tensor([1.0, 1.0, 1.0, 0.5])

Batch = list[Tensor]
"""Windows of tokens, and for each token the kinds that it may be of, and its marks."""


def fine_tune(network: Network, epochs: Sequence[Sequence[Word]], rate: float) -> None:
    rng, vocabulary = random.Random(0), Vocabulary(network.vocabulary_lines)
    batches = [batch for words in epochs for batch in _batches(words, vocabulary, rng)]
    steps = len(batches)
    pretrained = network.layers.parameters()
    new = [*network.lstm.parameters(), *network.head.parameters()]
    optimiser = torch.optim.AdamW(
        [{"params": pretrained}, {"params": new, "lr": 10 * rate}], rate, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.03 * steps), 1, 1.5 * (1 - step / steps))
    )
    for layer in network.train().layers:
        layer.compile(dynamic=False)
    losses, started_s = [], time.monotonic()
    for step, (tokens, *labels) in enumerate(batches, 1):
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(tokens)
        loss = _loss(logits.float(), *labels)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step % 50 == 0:
            taken_s, mean = time.monotonic() - started_s, np.mean(losses[-50:])
            print(f"step {step} of {steps}, {taken_s:.0f} s: loss {mean:.3f}", flush=True)


def _batches(words: Sequence[Word], vocabulary: Vocabulary, rng: random.Random) -> Iterator[Batch]:
    """Each token once, in shuffled windows. The windows of one batch are equally long."""
    tokens, counts = vocabulary.encode([it.text for it in words])
    kinds = np.array([[kind in it.kinds for kind in KINDS] for it in words]).repeat(counts, 0)
    marks = np.array([it[2:] for it in words], np.float32).repeat(counts, 0)
    is_later_token = np.ones(len(tokens), np.bool_)
    is_later_token[counts.cumsum() - counts] = False
    marks[is_later_token, MARKS.index("starts_sentence")] = np.nan
    starts = list(range(0, len(tokens) - WINDOW_TOKENS, WINDOW_TOKENS))
    rng.shuffle(starts)
    for first in range(0, len(starts) - _BATCH_WINDOWS, _BATCH_WINDOWS):
        places = np.add.outer(starts[first : first + _BATCH_WINDOWS], np.arange(WINDOW_TOKENS))
        places = places.reshape(-1, rng.choice(_LENGTHS))
        yield [torch.from_numpy(column[places]) for column in (tokens, kinds, marks)]


def _loss(logits: Tensor, kinds: Tensor, marks: Tensor) -> Tensor:
    shares = logits[..., : len(KINDS)].log_softmax(-1)
    kind_loss = -shares.masked_fill(~kinds, -torch.inf).logsumexp(-1) - _SMOOTHING * shares.mean(-1)
    mark_loss = functional.binary_cross_entropy_with_logits(
        logits[..., len(KINDS) :],
        marks.nan_to_num(),
        _MARK_WEIGHTS * ~marks.isnan(),
        reduction="none",
    )
    return (kind_loss + mark_loss.sum(-1)).mean()
