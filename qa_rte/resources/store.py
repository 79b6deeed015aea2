"""The user's resources: one memory-mapped file for each, in the user's data folder.

A file is a run of `.npy` arrays, each starting on a 64-byte boundary so that it can be used where
it lies. The first holds a JSON header that names the rest. Files of format 1 must always open.
"""

import mmap
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import platformdirs
import xxhash

from qa_rte.arrays import Array
from qa_rte.errors import InputError, ResourceError
from qa_rte.store.atomic import replacing
from qa_rte.store.bundle import Bundle, pack_json, unpack_json

FORMAT = 1
# Each resource, and what `qa-rte resources add` takes for it.
ARGUMENTS = {
    "wikipedia": "DUMP",
    "sumo": "ONTOLOGY.kif MAPPING.txt",
    "wordnet": "WORDNET.xml",
    "dictionary": "FILE",
    "synonyms": "FILE",
}
_ALIGNMENT = 64


@dataclass(frozen=True)
class Imported:
    """What an importer made of the user's files. `counts` tells the user what was found."""

    arrays: Bundle
    counts: dict[str, int]


@dataclass(frozen=True, eq=False)
class Resource:
    name: str
    path: Path
    fingerprint: str  # of the contents, so the same files give the same one on any machine
    sources: list[str]
    counts: dict[str, int]
    arrays: Bundle


def resource_path(name: str) -> Path:
    if name not in ARGUMENTS:
        raise InputError(f"there is no resource called {name!r}; choose from {', '.join(ARGUMENTS)}", "name")
    home = os.environ.get("QA_RTE_HOME") or platformdirs.user_data_dir("qa-rte")
    return Path(home, "resources", f"{name}.arrays")


def add_command(name: str) -> str:
    return f"qa-rte resources add {name} {ARGUMENTS[name]}"


def is_added(name: str) -> bool:
    return os.path.isfile(resource_path(name))  # noqa: PTH113 (Path.is_file raises in a closed folder)


def open_resource(name: str) -> Resource:
    """The resource as it now is on disk. The same object comes back until the file is replaced."""
    path = resource_path(name)
    if not is_added(name):
        raise ResourceError(f"the {name} resource has not been added; run `{add_command(name)}`")
    try:
        status = path.stat()
        return _mapped(name, path, (status.st_ino, status.st_mtime_ns, status.st_size))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ResourceError(f"{path} is damaged ({error}); run `{add_command(name)}` again") from error


def save_resource(name: str, imported: Imported, sources: Sequence[Path]) -> Resource:
    """Store a resource in one step: until it is whole, the earlier one stays in place."""
    header = {
        "format": FORMAT,
        "fingerprint": _fingerprint(imported.arrays),
        "sources": [source.name.encode(errors="replace").decode() for source in sources],
        "counts": list(imported.counts.items()),
        "arrays": list(imported.arrays),
    }
    with replacing(resource_path(name)) as scratch, scratch.open("wb") as file:
        for array in (pack_json(header), *imported.arrays.values()):
            file.write(bytes(-file.tell() % _ALIGNMENT))
            np.lib.format.write_array(file, np.ascontiguousarray(array), (1, 0), allow_pickle=False)
    return open_resource(name)


def remove_resource(name: str) -> None:
    path = resource_path(name)
    if not is_added(name):
        raise InputError(f"the {name} resource has not been added", "name")
    try:
        path.unlink()
    except OSError as error:
        raise ResourceError(f"cannot remove {path} ({error.strerror})") from error


@lru_cache(maxsize=2 * len(ARGUMENTS))
def _mapped(name: str, path: Path, _version: tuple[int, ...]) -> Resource:
    with path.open("rb") as file:
        memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        header: dict[str, Any] = unpack_json(_next_array(file, memory))
        if header["format"] > FORMAT:
            raise ResourceError(
                f"{path} is in format {header['format']}, from a later release; upgrade qa-rte"
            )
        arrays = {array: _next_array(file, memory) for array in header["arrays"]}
    return Resource(name, path, header["fingerprint"], header["sources"], dict(header["counts"]), arrays)


def _next_array(file: BinaryIO, memory: mmap.mmap) -> Array:
    file.seek(-file.tell() % _ALIGNMENT, os.SEEK_CUR)
    np.lib.format.read_magic(file)
    shape, _, dtype = np.lib.format.read_array_header_1_0(file)
    array = np.frombuffer(memory, dtype, int(np.prod(shape)), file.tell()).reshape(shape)
    file.seek(array.nbytes, os.SEEK_CUR)
    return array


def _fingerprint(arrays: Mapping[str, Array]) -> str:
    digest = xxhash.xxh3_64()
    for name, array in arrays.items():
        digest.update(f"{name}{array.shape}".encode())
        digest.update(np.ascontiguousarray(array.reshape(-1)).data)
    return digest.hexdigest()
