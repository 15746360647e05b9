"""Whisper: 99 languages. It takes a spectrogram of 30 seconds, however short the sound is."""

import json
from pathlib import Path

import numpy as np

from podmill.audio.decode import SAMPLE_RATE
from podmill.speech.card import DECODER_FILE, ENCODER_FILE, Card
from podmill.speech.graphs.graph import Graph, Target, Value, writing_graph
from podmill.speech.graphs.published import read_safetensors
from podmill.speech.graphs.spectrogram import mel_power
from podmill.speech.graphs.transformer import Transformer
from podmill.speech.language_tags import ENGLISH, LANGUAGES
from podmill.speech.mel import HOP_SAMPLES

FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")

_WINDOW_S = 30
_FOURIER_SAMPLES = 400


def build(published: Path, target: Target) -> Card:
    config = json.loads((published / "config.json").read_bytes())
    generation = json.loads((published / "generation_config.json").read_bytes())
    transformer = Transformer(
        read_safetensors(published / "model.safetensors", prefix="model."),
        config["d_model"],
        config["decoder_attention_heads"],
        config["encoder_layers"],
        config["decoder_layers"],
        generation["alignment_heads"],
    )
    start, no_times = generation["decoder_start_token_id"], generation["no_timestamps_token_id"]
    prompts = {
        language: [start, token, generation["task_to_id"]["transcribe"], no_times]
        for language in sorted(LANGUAGES)
        if (token := generation.get("lang_to_id", {}).get(f"<|{language}|>"))
    }
    forbidden = [*generation["suppress_tokens"], *range(no_times, config["vocab_size"])]
    with writing_graph(target, ENCODER_FILE) as graph:
        spectrogram = _spectrogram(graph, config["num_mel_bins"])
        transformer.encode(graph, _frames(graph, spectrogram, transformer))
    with writing_graph(target, DECODER_FILE) as graph:
        transformer.decode_step(graph, dict.fromkeys(forbidden, -1e4))
    return Card(
        chunk_s=_WINDOW_S - 1,
        frame_s=2 * HOP_SAMPLES / SAMPLE_RATE,
        attention_lead_s=0.09,
        # Scripts that the vocabulary hardly covers take several tokens a letter.
        tokens_per_s=30 if prompts else 8,
        max_tokens=config["max_target_positions"] - 4,
        batch_size=4,
        prompts=prompts or {ENGLISH: [start, no_times]},
        end_token=config["eos_token_id"],
        vocabulary=_read_vocabulary(published / "tokenizer.json", config["vocab_size"]),
    )


def _spectrogram(graph: Graph, bands: int) -> Value:
    """Log-mel power, (1, 3000, bands). Given less than its full window, Whisper invents text."""
    x = graph.input("samples", np.float32, "samples")
    missing = graph.op("Sub", [_WINDOW_S * SAMPLE_RATE], graph.op("Shape", x))
    x = graph.op("Pad", x, graph.op("Concat", [0], missing, axis=0))
    x = graph.op("Pad", x, [_FOURIER_SAMPLES // 2, _FOURIER_SAMPLES // 2 - 1], mode="reflect")
    x = mel_power(graph, x, np.hanning(_FOURIER_SAMPLES + 1)[:-1], _FOURIER_SAMPLES, bands)
    x = graph.op("Div", graph.op("Log", graph.op("Max", x, 1e-10)), np.log(10))
    x = graph.op("Max", x, graph.op("Sub", graph.op("ReduceMax", x), 8.0))
    return graph.op("Transpose", graph.op("Add", graph.op("Div", x, 4.0), 1.0), perm=[0, 2, 1])


def _frames(graph: Graph, x: Value, transformer: Transformer) -> Value:
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        weight, bias = transformer.tensor(f"{name}.weight"), transformer.tensor(f"{name}.bias")
        x = graph.op("Pad", x, [0, 1, 0, 0, 1, 0])
        x = graph.fused("Gelu", graph.convolve(x, weight, bias, stride, exact=True))
    return graph.op("Add", x, transformer.tensor("encoder.embed_positions.weight"))


def _read_vocabulary(path: Path, size: int) -> list[str]:
    # GPT-2's tokenizer writes each unprintable byte as a character from U+0100 upwards.
    unprintable = [*range(33), *range(127, 161), 173]
    as_bytes = dict(enumerate(unprintable, start=256))
    vocabulary = [""] * size
    for piece, token in json.loads(path.read_bytes())["model"]["vocab"].items():
        vocabulary[token] = piece.translate(as_bytes)
    return vocabulary
