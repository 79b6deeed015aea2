"""Cut a multilingual tokenizer down to what Arabic and Latin text use.

A tokenizer of 250,000 pieces takes more memory than the int8 weights do. Arabic and Latin text is split
exactly as before; other scripts keep their single characters, so they are spelled out and still match.
"""

import json
import unicodedata
from functools import cache
from typing import Any

from tokenizers import Tokenizer

_KEPT_SCRIPTS = ("ARABIC", "LATIN")


def cut_down(description: str) -> tuple[str, list[int]]:
    """The text of a smaller `tokenizer.json`, and the earlier id of each of its pieces."""
    tokenizer: dict[str, Any] = json.loads(description) | {"truncation": None, "padding": None}
    model, template = tokenizer["model"], tokenizer["post_processor"]
    # Early files name no type; only a Unigram vocabulary is a list.
    if not isinstance(model["vocab"], list) or template["type"] != "TemplateProcessing":
        description = json.dumps(tokenizer)
        return description, list(range(max(Tokenizer.from_str(description).get_vocab().values()) + 1))

    added = {token["id"] for token in tokenizer["added_tokens"]}
    pieces = model["vocab"]
    kept = sorted(
        added | {i for i, (piece, _) in enumerate(pieces) if len(piece) == 1 or all(map(_is_kept, piece))}
    )
    new_id = {old: new for new, old in enumerate(kept)}
    model["vocab"] = [pieces[old] for old in kept if old < len(pieces)]
    model["unk_id"] = new_id[model["unk_id"]]
    for token in tokenizer["added_tokens"]:
        token["id"] = new_id[token["id"]]
    for token in template["special_tokens"].values():
        token["ids"] = [new_id[old] for old in token["ids"]]
    return json.dumps(tokenizer, ensure_ascii=False), kept


@cache
def _is_kept(character: str) -> bool:
    return not character.isalpha() or unicodedata.name(character, "").startswith(_KEPT_SCRIPTS)
