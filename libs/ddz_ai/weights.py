"""The numbers that `python -m scripts.tune_bot` fitted by self-play."""

import json
from importlib.resources import files

from ddz_ai.features import NAMES

_FITTED = json.loads((files("ddz_ai") / "weights.json").read_text("utf-8"))

# By context, in the order of the features.
PLAY: dict[str, list[float]] = {
    context: [named.get(name, 0.0) for name in NAMES] for context, named in _FITTED["play"].items()
}
BID: list[float] = _FITTED["bid"]
