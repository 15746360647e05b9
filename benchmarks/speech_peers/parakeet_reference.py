"""What the published Parakeet makes of a clip, for `tests/speech/clips/parakeet.json`.

Runs in the peer environment: REVISION SAMPLES, where SAMPLES is a `.npy` file at 16 kHz.
"""

import json
import sys

import numpy as np
import torch
from transformers import AutoModelForTDT, AutoProcessor

REPOSITORY = "nvidia/parakeet-tdt-0.6b-v3"

revision, samples = sys.argv[1:]
model = AutoModelForTDT.from_pretrained(REPOSITORY, revision=revision)
processor = AutoProcessor.from_pretrained(REPOSITORY, revision=revision)
inputs = processor(np.load(samples), sampling_rate=16_000)
with torch.no_grad():
    frames = model.get_audio_features(**inputs).pooler_output[0]
    steps = model.generate(**inputs, return_dict_in_generate=True)
# The first step is the start token, which takes no time.
tokens, durations = steps.sequences[0, 1:], steps.durations[0, 1:]
spoken = tokens != model.config.blank_token_id
reference = {
    "tokens": tokens[spoken].tolist(),
    "token_frames": (durations.cumsum(0) - durations)[spoken].tolist(),
    "every_10th_frame_and_40th_channel": frames[::10, ::40].double().round(decimals=4).tolist(),
}
print(json.dumps(reference))
