"""Where an encoder comes from: a folder, or `hf:OWNER/NAME@REVISION` on the Hugging Face hub.

Only the `hf:` prefix leads to a download, so a mistyped path never does.
"""

import os
import re
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import xxhash

from qa_rte.errors import ResourceError

RERANKER = "hf:cross-encoder/mmarco-mMiniLMv2-L12-H384-v1@1427fd652930e4ba29e8149678df786c240d8825"
NLI_ENCODER = "hf:MoritzLaurer/mDeBERTa-v3-base-mnli-xnli@8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c"
SENTENCE_ENCODER = (
    "hf:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)

FILES = ("config.json", "tokenizer.json", "model.safetensors")
_PACKAGES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
_HUB = "hf:"
_COMMIT = re.compile("[0-9a-f]{40}")


def require_neural_extra() -> None:
    missing = [package for package in _PACKAGES if find_spec(package) is None]
    if missing:
        raise ResourceError(f'the neural encoders need {", ".join(missing)}; run: pip install ".[neural]"')


@dataclass(frozen=True)
class FolderSource:
    folder: Path

    def __str__(self) -> str:
        return str(self.folder)

    @property
    def name(self) -> str:
        return self.folder.name

    def identity(self) -> str:
        """Changes when the files do."""
        stats = [(self.folder / name).stat() for name in FILES]
        return xxhash.xxh3_64_hexdigest(
            repr([self.folder, *((s.st_size, s.st_mtime_ns) for s in stats)]).encode()
        )

    def fetch(self) -> Path:
        return self.folder


@dataclass(frozen=True)
class HubSource:
    repository: str
    commit: str

    def __str__(self) -> str:
        return f"{_HUB}{self.repository}@{self.commit}"

    @property
    def name(self) -> str:
        return self.repository.rpartition("/")[2]

    def identity(self) -> str:
        return self.commit

    def fetch(self) -> Path:
        """The folder of the files, downloaded unless the hub's own cache has them."""
        paths = [_download(self.repository, name, self.commit) for name in FILES]
        return paths[0].parent


Source = FolderSource | HubSource


def find_source(name: str | Path) -> Source:
    """The source that `name` stands for. A hub branch or tag is pinned to the commit that it is at now.

    Where `QA_RTE_ENCODERS` names a folder, `hf:OWNER/NAME` is read from its subfolder `NAME` instead.
    """
    require_neural_extra()
    if not (isinstance(name, str) and name.startswith(_HUB)):
        return _folder_source(Path(name), f"; for a model on the Hugging Face hub, write {_HUB}OWNER/NAME")
    repository, _, revision = name.removeprefix(_HUB).partition("@")
    if copies := os.environ.get("QA_RTE_ENCODERS"):
        folder = Path(copies, repository.rpartition("/")[2])
        return _folder_source(folder, f"; QA_RTE_ENCODERS is set, so put a copy of {repository} there")
    if not _COMMIT.fullmatch(revision):
        # The hub's cache keeps a file in a folder named after its commit.
        revision = _download(repository, FILES[0], revision or "main").parent.name
    return HubSource(repository, revision)


def _folder_source(folder: Path, remedy: str) -> FolderSource:
    folder = folder.expanduser()
    if not folder.is_dir():
        raise ResourceError(f"there is no encoder folder {folder}{remedy}")
    missing = [name for name in FILES if not (folder / name).is_file()]
    if missing:
        raise ResourceError(
            f"{folder} lacks {', '.join(missing)}; write the encoder there with save_pretrained"
        )
    return FolderSource(folder.resolve())


def _download(repository: str, name: str, revision: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(repository, name, revision=revision))
    except Exception as error:  # The hub's client lets its HTTP library's own errors through.
        cause = str(error).partition("\n")[0]
        raise ResourceError(
            f"cannot download {name} of {repository} ({cause}); check the name and the connection, "
            "or set QA_RTE_ENCODERS to a folder that holds a copy"
        ) from error
