"""A recipe: a file described as byte ranges of another file, and a few bytes of its own.

A cut MP3 is nearly all frames of its original, so its recipe costs kilobytes and not a second copy.
"""

import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

from podmill.errors import DiskError

Piece = range | bytes
"""Offsets in the source file, or bytes that it does not have."""

_PIECE = struct.Struct("<qq")
"""An offset and a size. With the offset -1, that many bytes follow."""
_BLOCK_BYTES = 1024
_MOST_SEARCHES = 256


@dataclass(frozen=True, slots=True)
class Recipe:
    pieces: tuple[Piece, ...]

    @classmethod
    def of(cls, pieces: Iterable[Piece]) -> "Recipe":
        """Joins the ranges that follow each other, and leaves out what is empty."""
        joined: list[Piece] = []
        for piece in filter(None, pieces):
            last = joined[-1] if joined else None
            if isinstance(piece, range) and isinstance(last, range) and last.stop == piece.start:
                joined[-1] = range(last.start, piece.stop)
            else:
                joined.append(piece)
        return cls(tuple(joined))

    @property
    def size_bytes(self) -> int:
        return sum(map(len, self.pieces))

    def part(self, wanted: range) -> "Recipe":
        """The recipe of these bytes of the result."""
        pieces, offset = [], 0
        for piece in self.pieces:
            pieces.append(piece[max(0, wanted.start - offset) : max(0, wanted.stop - offset)])
            offset += len(piece)
        return Recipe.of(pieces)

    def read(self, source: BinaryIO, chunk_bytes: int = 128 * 1024) -> Iterator[bytes]:
        """The result, in chunks of bounded size. Raises `DiskError` if the source is too short."""
        held: list[bytes] = []
        room = chunk_bytes
        for piece in self.pieces:
            while piece:
                held.append(_read(piece[:room], source))
                piece, room = piece[room:], room - len(held[-1])
                if not room:
                    yield b"".join(held)
                    held, room = [], chunk_bytes
        if held:
            yield b"".join(held)

    def to_bytes(self) -> bytes:
        return b"".join(
            _PIECE.pack(-1, len(it)) + it if isinstance(it, bytes) else _PIECE.pack(it[0], len(it))
            for it in self.pieces
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "Recipe":
        pieces: list[Piece] = []
        position = 0
        while position < len(data):
            offset, size = _PIECE.unpack_from(data, position)
            position += _PIECE.size
            if offset < 0:
                pieces.append(data[position : position + size])
                position += size
            else:
                pieces.append(range(offset, offset + size))
        return cls(tuple(pieces))


def borrow(wanted: bytes, opening: bytes) -> Iterator[Piece]:
    """Pieces for `wanted`, which take what they can from `opening`, the source's first bytes.

    This is how a rewritten tag shares its artwork with the tag that it was made from.
    """
    expected, searches = 0, 0
    for start in range(0, len(wanted), _BLOCK_BYTES):
        block = wanted[start : start + _BLOCK_BYTES]
        found = expected if opening.startswith(block, expected) else -1
        # Each search may read all of `opening`, so two unlike tags must not cause one per block.
        if found < 0 and (searches := searches + 1) <= _MOST_SEARCHES:
            found = opening.find(block)
        yield block if found < 0 else range(found, found + len(block))
        expected = (expected if found < 0 else found) + len(block)


def _read(piece: Piece, source: BinaryIO) -> bytes:
    if isinstance(piece, bytes):
        return piece
    source.seek(piece.start)
    if len(data := source.read(len(piece))) < len(piece):
        raise DiskError(f"{source.name} is shorter than it was.")
    return data
