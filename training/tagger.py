"""Step 1: fine-tune the tagger.

    python -m training.tagger

A trunk learns from text that belongs to no episode. From it, one network for each fold learns from
that fold's episodes, so that the decoder can be fitted to what each says of shows it never saw.
Their last epochs have more of the written scenes again, which keeps trailers and spots in mind.
The mean of their weights ships. A stage that is saved under `.bench/` is not run again.

Needs PyTorch, safetensors, a C++ compiler and PODMILL_TEST_DATA. Run `training.decoder` afterwards.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import torch

from podmill.ads.words.tagger import WEIGHTS
from training.corpus import WORK, Episode, training_folds
from training.fine_tune import fine_tune
from training.network import Network, export
from training.scenes import TEXTS, Scene, episode_scenes, real_reads, real_talk, written_scenes
from training.splicing import Splicer, Word, is_break
from training.unseen import fold_folder

_TRUNK_EPOCHS = 3
_TALK_SCENES = 300
"""In each epoch of a fold."""
_REAL_TALK_SENTENCES = 9
"""Of each passage. All of it would make most of the show's text technical talk."""

Weights = dict[str, torch.Tensor]


def main() -> None:
    torch.set_num_threads(1)
    trunk = _train("trunk", Network().state_dict(), _trunk_epochs, rate=1.5e-4)
    folds = []
    for number, episodes in enumerate(training_folds()):
        folder = fold_folder(number)
        first = _train(f"early-{number}", trunk, partial(_fold_epochs, episodes, 4, 0.2), rate=1e-4)
        folds.append(_train(folder.name, first, partial(_fold_epochs, episodes, 2, 0.6), rate=8e-5))
        export(_network(folds[-1]), folder)
    export(_network({name: sum(it[name] for it in folds) / len(folds) for name in trunk}), WEIGHTS)


def _train(
    stage: str, start: Weights, epochs: Callable[[random.Random], list[list[Word]]], rate: float
) -> Weights:
    saved = WORK / stage / "weights.pt"
    if not saved.exists():
        torch.manual_seed(0)
        fine_tune(network := _network(start), epochs(random.Random(stage)), rate)
        saved.parent.mkdir(parents=True, exist_ok=True)
        torch.save(network.state_dict(), saved)
    return torch.load(saved)


def _network(weights: Weights) -> Network:
    network = Network()
    network.load_state_dict(weights)
    return network


def _trunk_epochs(rng: random.Random) -> list[list[Word]]:
    scenes = [*written_scenes("scenes/*"), *written_scenes("hard/*"), *real_reads() * 2]
    splicer = Splicer(rng)
    return [
        [*splicer.splice([*scenes, *_some_real_talk(rng)]), *_other_languages(splicer)]
        for _ in range(_TRUNK_EPOCHS)
    ]


def _fold_epochs(
    episodes: Sequence[Episode], count: int, written_share: float, rng: random.Random
) -> list[list[Word]]:
    real = [scene for episode in episodes for scene in episode_scenes(episode)]
    with_ads = [scene for scene in real if any(it.is_ad for it in scene)]
    talk = [scene for scene in real if scene not in with_ads]
    # Out of their own scenes, real ads show that a change of subject or voice is not what counts.
    ads = [[it] for scene in with_ads for it in scene if it.is_ad]
    written, hard, reads = written_scenes("scenes/*"), written_scenes("hard/*"), real_reads()
    foreign_ads = list(filter(is_break, written_scenes("languages/*")))
    splicer, epochs = Splicer(rng), []

    def share(scenes: Sequence[Scene], part: float) -> list[Scene]:
        return rng.sample(scenes, round(part * len(scenes)))

    for _ in range(count):
        english = [
            *with_ads,
            *share(ads, 0.3),
            *share(talk, min(1, _TALK_SCENES / len(talk))),
            *share(written, written_share),
            *hard * 2,
            *share(reads, 0.7),
            *share(_some_real_talk(rng), written_share / 2),
            # Inserted ads are in the listener's language, whatever the show's.
            *share(foreign_ads, 0.3),
        ]
        epochs.append([*splicer.splice(english), *_other_languages(splicer)])
    return epochs


def _other_languages(splicer: Splicer) -> Iterator[Word]:
    for path in sorted(TEXTS.glob("languages/*")):
        yield from splicer.splice(written_scenes(f"languages/{path.stem}"), english=False)


def _some_real_talk(rng: random.Random) -> list[Scene]:
    scenes = []
    for talk in real_talk():
        first = rng.randrange(max(1, len(talk.sentences) - _REAL_TALK_SENTENCES + 1))
        scenes.append([talk._replace(sentences=talk.sentences[first:][:_REAL_TALK_SENTENCES])])
    return scenes


if __name__ == "__main__":
    main()
