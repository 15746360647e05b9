"""Whisper's English normaliser, on a JSON list of texts. Runs in the peer environment: FILE."""

import json
import sys
from pathlib import Path

from huggingface_hub import hf_hub_download
from transformers.models.whisper.english_normalizer import EnglishTextNormalizer

spellings = json.loads(Path(hf_hub_download("openai/whisper-tiny", "normalizer.json")).read_text())
normalise = EnglishTextNormalizer(spellings)
json.dump([normalise(text) for text in json.loads(Path(sys.argv[1]).read_text())], sys.stdout)
