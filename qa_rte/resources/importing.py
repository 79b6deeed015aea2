"""Add a resource from the user's files."""

import tempfile
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path

from qa_rte.errors import InputError, ResourceError
from qa_rte.resources.store import Imported, Resource, add_command, resource_path, save_resource
from qa_rte.resources.sumo import import_sumo
from qa_rte.resources.wikipedia.importer import import_wikipedia
from qa_rte.resources.wordlists import import_dictionary, import_synonyms
from qa_rte.resources.wordnet import import_wordnet
from qa_rte.store.sources import Source

_IMPORTERS: dict[str, Callable[[Sequence[Source]], Imported]] = {
    "wikipedia": import_wikipedia,
    "sumo": import_sumo,
    "wordnet": import_wordnet,
    "dictionary": import_dictionary,
    "synonyms": import_synonyms,
}


def add_resource(name: str, files: Sequence[str | PathLike[str]], encoding: str | None = None) -> Resource:
    """Import `files` as the resource `name`. An earlier one is replaced only once the new one is whole."""
    folder = resource_path(name).parent
    if not files:
        raise InputError(f"no file was given; run `{add_command(name)}`", "files")
    sources = [Source(file, encoding) for file in files]
    try:
        # Found out now rather than after an import that may take an hour.
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return save_resource(name, _IMPORTERS[name](sources), [Path(file) for file in files])
    except OSError as error:
        raise ResourceError(
            f"cannot write to {folder} ({error.strerror}); QA_RTE_HOME can name another folder"
        ) from error
