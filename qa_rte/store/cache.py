"""Tables compiled on first use into the user's cache folder.

GPL data may not be copied into the wheel, so whatever is derived from it is built here.
"""

import logging
import os
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import platformdirs
import xxhash

from qa_rte.errors import ResourceError
from qa_rte.store.bundle import REINSTALL, Bundle, load_bundle, save_bundle

log = logging.getLogger("qa_rte")

# A table is deleted once it is both older than this many others of its name and older than this.
_COPIES_KEPT = 3
_SECONDS_KEPT = 24 * 60 * 60


def cache_folder() -> Path:
    """A writable folder for compiled tables: the user's cache, else a private temporary one."""
    preferred = preferred_folder()
    with suppress(OSError):
        preferred.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=preferred).close()
        return preferred
    user = os.getuid() if hasattr(os, "getuid") else 0
    spare = Path(tempfile.gettempdir(), f"qa-rte-{user}")
    with suppress(OSError):
        spare.mkdir(mode=0o700, exist_ok=True)
        # Another user could have made this folder first and filled it.
        if not spare.is_symlink() and spare.stat().st_uid == user:
            return spare
    raise ResourceError(f"cannot write to {preferred}; set QA_RTE_CACHE to a writable folder")


def compiled(name: str, sources: Iterable[Path], build: Callable[[], Bundle]) -> Bundle:
    """Load the table `name`, building it first if no copy was built from these `sources`.

    `sources` are the code and data files that decide the table, so a change to one rebuilds it.
    """
    file_name = f"{name}-{_fingerprint(sources)}.npz"
    with suppress(ResourceError):
        return load_bundle(preferred_folder() / file_name)

    from filelock import FileLock

    path = cache_folder() / file_name
    with FileLock(path.with_name(f"{name}.lock")):
        with suppress(ResourceError):
            return load_bundle(path)
        log.info("First run: compiling the %s table into %s", name, path.parent)
        save_bundle(path, build())
        _remove_stale(name, path.parent)
        return load_bundle(path)


def preferred_folder() -> Path:
    return Path(os.environ.get("QA_RTE_CACHE") or platformdirs.user_cache_dir("qa-rte"))


def _remove_stale(name: str, folder: Path) -> None:
    """Delete what earlier versions compiled. A few copies stay, for versions that are used in turn."""
    with suppress(OSError):
        built = {path: path.stat().st_mtime for path in folder.glob(f"{name}-{'[0-9a-f]' * 16}.npz")}
        for path in sorted(built, key=built.__getitem__)[:-_COPIES_KEPT]:
            if time.time() - built[path] > _SECONDS_KEPT:
                path.unlink()


def _fingerprint(sources: Iterable[Path]) -> str:
    digest = xxhash.xxh3_64()
    for source in sources:
        try:
            status = source.stat()
            digest.update(_digest(source, status.st_ino, status.st_mtime_ns, status.st_size))
        except OSError as error:
            raise ResourceError(f"{source} cannot be read ({error.strerror}); {REINSTALL}") from error
    return digest.hexdigest()


@lru_cache(maxsize=256)
def _digest(source: Path, *version: int) -> bytes:
    """Tables share large sources, so each is read once for as long as its `version` stays the same."""
    return xxhash.xxh3_64_digest(source.read_bytes())
