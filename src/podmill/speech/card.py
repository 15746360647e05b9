"""What the engine needs to know of a rebuilt model, whichever family it comes from."""

from dataclasses import dataclass, field

ENCODER_FILE = "encoder.onnx"
DECODER_FILE = "decoder.onnx"
DETECTOR_FILE = "detector.onnx"
CARD_FILE = "card.json"


@dataclass(frozen=True, slots=True)
class Card:
    chunk_s: float
    """The longest stretch of sound that the encoder is given."""
    frame_s: float
    """The time from one of the encoder's frames to the next."""
    attention_lead_s: float
    """How long before a word the decoder's attention arrives at it."""
    tokens_per_s: float
    """More than anyone says: the decoder is stopped here."""
    max_tokens: int
    batch_size: int
    prompts: dict[str, list[int]]
    """By language, the tokens that open a transcript. A multilingual model's second token names
    the language."""
    end_token: int
    """For a transducer, the blank token: nothing more is said in this frame."""
    vocabulary: list[str]
    """The bytes of each token, one Latin-1 character a byte. A token may hold half a letter."""
    durations: list[int] = field(default_factory=list)
    """Only for a transducer: the numbers of frames by which it can move on after a token."""
