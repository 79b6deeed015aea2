"""Converted encoders in the user's cache: each is made once, by one process, and is whole or absent."""

import hashlib
import json
import logging
import os
import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import xxhash

from qa_rte.encoders.sources import Source
from qa_rte.errors import ResourceError
from qa_rte.store.atomic import replacing
from qa_rte.store.cache import cache_folder, preferred_folder

log = logging.getLogger("qa_rte")

# Raise this when the conversion changes what it writes.
_FORMAT = 1
_FILES = ("graph.onnx", "tokenizer.json", "embeddings.npy")
_MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Converted:
    graph: Path
    tokenizer: Path
    embeddings: Path
    labels: list[str]
    max_tokens: int


def converted(source: Source) -> Converted:
    """The files of `source`, converted first if the cache has no sound copy."""
    name = Path(
        "encoders", f"{re.sub(r'[^A-Za-z0-9._-]', '_', source.name)[:64]}-{source.identity()}-{_FORMAT}"
    )
    if found := _find(preferred_folder() / name):
        return found

    from filelock import FileLock

    folder = cache_folder() / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            return _find(folder) or _make(source, folder)
    except OSError as error:
        raise ResourceError(
            f"cannot write {folder} ({error.strerror}); free some space or set QA_RTE_CACHE to another folder"
        ) from error


def _find(folder: Path) -> Converted | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        if manifest["digests"] == _digests(folder):
            graph, tokenizer, embeddings = (folder / name for name in _FILES)
            return Converted(graph, tokenizer, embeddings, **manifest["settings"])
    return None


def _make(source: Source, folder: Path) -> Converted:
    log.info("First use of %s: converting it into %s", source.name, folder)
    for left_by_a_killed_process in folder.glob(".*"):
        left_by_a_killed_process.unlink()
    graph, tokenizer, embeddings = (folder / name for name in _FILES)
    settings = _convert(source, graph, tokenizer, embeddings)
    with replacing(folder / _MANIFEST) as scratch:
        scratch.write_text(json.dumps({"digests": _digests(folder), "settings": settings}))
    return Converted(graph, tokenizer, embeddings, **settings)


def _convert(source: Source, *files: Path) -> dict[str, Any]:
    process = subprocess.run(
        [sys.executable, "-P", "-m", "qa_rte.encoders.convert", source.fetch(), source.name, *files],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
    )
    if process.returncode:
        raise ResourceError(
            f"converting {source} stopped with status {process.returncode}; it needs 2 GB of memory"
        )
    outcome = json.loads(process.stdout.splitlines()[-1])
    if "error" in outcome:
        raise ResourceError(f"the encoder {source} cannot be converted: {' '.join(outcome['error'].split())}")
    return outcome["settings"]


def _digests(folder: Path) -> list[str]:
    digests = []
    for name in _FILES:
        with (folder / name).open("rb") as file:
            digests.append(hashlib.file_digest(file, xxhash.xxh3_64).hexdigest())
    return digests
