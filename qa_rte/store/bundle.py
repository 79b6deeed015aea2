"""Bundles: named arrays in one `.npz` file. They hold data only, so loading one runs no code."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from qa_rte.arrays import Array
from qa_rte.errors import ResourceError
from qa_rte.store.atomic import replacing

Bundle = dict[str, Array]

REINSTALL = "reinstall qa-rte"
# What zipfile, zlib and NumPy raise on a file that is cut short or is something else.
_DAMAGE = (OSError, ValueError, TypeError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


def save_bundle(path: Path, arrays: Mapping[str, Array], *, compress: bool = False) -> None:
    """Write `arrays` to `path` in one step. The same arrays give the same bytes."""
    save: Any = np.savez_compressed if compress else np.savez
    with replacing(path) as scratch, scratch.open("wb") as file:
        save(file, **arrays)


def load_bundle(path: Path, remedy: str = REINSTALL) -> Bundle:
    """Read every array of a bundle, read-only. A damaged file raises an error that names `remedy`."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as archive:
            arrays = {name: np.asarray(archive[name]) for name in archive.files}
    except _DAMAGE as error:
        raise ResourceError(f"{path} is missing or damaged ({error}); {remedy}") from error
    for array in arrays.values():
        array.flags.writeable = False
    return arrays


def pack_strings(strings: Iterable[str]) -> Array:
    """Strings without line feeds as one byte array."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


def unpack_strings(array: Array) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]


def pack_json(value: object) -> Array:
    return np.frombuffer(json.dumps(value, ensure_ascii=False, sort_keys=True).encode(), np.uint8)


def unpack_json(array: Array) -> Any:
    return json.loads(array.tobytes())
