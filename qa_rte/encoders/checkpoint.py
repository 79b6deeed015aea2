"""Read a Hugging Face checkpoint of the BERT family, without torch."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from qa_rte.arrays import Array


@dataclass(frozen=True)
class Family:
    """How one architecture names its weights, and what its classification head does."""

    prefix: str
    pooler: str
    pooler_activation: str
    classifier: str
    projection_suffix: str = ""
    positions_follow_padding: bool = False


_ROBERTA = Family(
    "roberta.", "classifier.dense", "Tanh", "classifier.out_proj", positions_follow_padding=True
)
FAMILIES = {
    "bert": Family("bert.", "pooler.dense", "Tanh", "classifier"),
    "deberta-v2": Family("deberta.", "pooler.dense", "Gelu", "classifier", projection_suffix="_proj"),
    "electra": Family("electra.", "classifier.dense", "Gelu", "classifier.out_proj"),
    "roberta": _ROBERTA,
    "xlm-roberta": _ROBERTA,
}


class Checkpoint:
    """A model's settings and weights. Raises `ValueError` for one that the graph would compute wrongly."""

    def __init__(self, folder: Path) -> None:
        self.config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
        model_type = self.config.get("model_type")
        if model_type not in FAMILIES:
            raise ValueError(f"its model_type is {model_type}; supported are {', '.join(FAMILIES)}")
        self.family = FAMILIES[model_type]
        self.has_relative_attention = model_type == "deberta-v2"
        self._check_settings()
        file: Any = safe_open(folder / "model.safetensors", "np")
        self._file, names = file, file.keys()
        self._names = {name.removeprefix(self.family.prefix): name for name in names}

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def __getitem__(self, name: str) -> Array:
        return self.stored(name).astype(np.float32)

    def stored(self, name: str) -> Array:
        """A weight in the precision that the file has."""
        if name not in self:
            raise ValueError(f"it has no weight {name}")
        return self._file.get_tensor(self._names[name])

    @property
    def first_position(self) -> int:
        return self.config.get("pad_token_id", 1) + 1 if self.family.positions_follow_padding else 0

    @property
    def max_tokens(self) -> int:
        """Capped, since attention grows with the square of it and longer text is read in windows."""
        return min(512, self.config["max_position_embeddings"] - self.first_position)

    @property
    def labels(self) -> list[str]:
        """The classifier's labels; none for a plain encoder."""
        bias = f"{self.family.classifier}.bias"
        names = self.config.get("id2label", {})
        return [names.get(str(i), f"LABEL_{i}") for i in range(len(self[bias]))] if bias in self else []

    def _check_settings(self) -> None:
        width = self.config["hidden_size"]
        # Each setting with its default in transformers, and the one value that the graph computes.
        settings: list[tuple[str, object, object]] = [
            ("hidden_act", "gelu", "gelu"),
            ("position_embedding_type", "absolute", "absolute"),
            ("embedding_size", width, width),
            ("is_decoder", False, False),
        ]
        if self.has_relative_attention:
            settings += [
                ("relative_attention", False, True),
                ("share_att_key", False, True),
                ("position_biased_input", True, False),
                ("norm_rel_ebd", "none", "layer_norm"),
                ("position_buckets", -1, 256),
                ("max_position_embeddings", 512, 512),
                ("max_relative_positions", -1, -1),
                ("conv_kernel_size", 0, 0),
                ("pooler_hidden_act", "gelu", "gelu"),
            ]
            if not all(term in (self.config.get("pos_att_type") or "") for term in ("c2p", "p2c")):
                raise ValueError("its pos_att_type must hold both c2p and p2c")
        for name, default, supported in settings:
            if (value := self.config.get(name, default)) != supported:
                raise ValueError(f"its {name} is {value}; only {supported} is supported")
