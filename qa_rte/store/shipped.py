"""Data files inside the wheel and inside its dependencies."""

import tomllib
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from qa_rte.errors import ResourceError
from qa_rte.store.bundle import REINSTALL

DATA = Path(__file__).parent.parent / "data"


@cache
def word_lists(name: str) -> dict[str, Any]:
    """The contents of `data/NAME.toml`. Callers share the result and must not change it."""
    path = DATA / f"{name}.toml"
    try:
        return tomllib.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise ResourceError(f"{path} is missing or damaged ({error}); {REINSTALL}") from error


def package_folder(package: str) -> Path:
    """Where an installed package keeps its files, found without running its code."""
    spec = find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise ResourceError(f"the package {package} is not installed; {REINSTALL}")
    return Path(spec.submodule_search_locations[0])
