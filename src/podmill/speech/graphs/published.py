"""Reading a model's published files."""

import json
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np

from podmill.speech.graphs.graph import Array

Weights = Callable[[str], Array | None]
"""Finds a tensor by its name. Matrices are (out, in)."""


def read_safetensors(path: Path, prefix: str = "") -> Weights:
    """Read the file one tensor at a time. It holds a length, a JSON index, and then the data."""
    with path.open("rb") as file:
        index = json.loads(file.read(min(int.from_bytes(file.read(8), "little"), 1 << 24)))
        data_start = file.tell()

    def read(name: str) -> Array | None:
        if (entry := index.get(prefix + name)) is None:
            return None
        dtype = {"F16": "<f2", "F32": "<f4"}[entry["dtype"]]
        offset = data_start + entry["data_offsets"][0]
        flat = np.fromfile(path, dtype, count=np.prod(entry["shape"]), offset=offset)
        return flat.reshape(entry["shape"]).astype(np.float32, copy=False)

    return read


def require_tensor(weights: Weights, name: str) -> Array:
    if (found := weights(name)) is None:
        raise KeyError(name)
    return found


def read_sentencepiece(path: Path, size: int) -> list[str]:
    """The vocabulary of a `tokenizer.json`, as a card holds it. Special tokens have no text."""
    vocabulary = [""] * size
    for piece, token in json.loads(path.read_bytes())["model"]["vocab"].items():
        if byte := re.fullmatch(r"<0x(..)>", piece):
            vocabulary[token] = chr(int(byte[1], 16))
        elif not re.fullmatch(r"<(unk|pad|/?s|\|.*\|)>", piece):
            vocabulary[token] = piece.replace("▁", " ").encode().decode("latin-1")
    return vocabulary
