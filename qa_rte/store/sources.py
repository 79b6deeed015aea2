"""Users' files as bytes and as text: from a path or a pipe, compressed or not, in the usual encodings."""

import codecs
import io
import lzma
import shutil
import sys
import tempfile
import weakref
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import IO, TextIO

from qa_rte.errors import InputError

STANDARD_INPUT = "-"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1256")
_SAMPLE_BYTES = 200_000
_DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile)


class Source:
    """A file that can be read more than once. A pipe is first copied to a temporary file."""

    def __init__(self, path: str | PathLike[str], encoding: str | None = None) -> None:
        piped = str(path) == STANDARD_INPUT
        self.name = "standard input" if piped else str(path)
        self._path = Path(path)
        self._encoding = encoding
        with self._named_errors():
            if piped:
                self._copy(sys.stdin.buffer)
            elif not self._path.is_file():
                with self._path.open("rb") as pipe:
                    self._copy(pipe)

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        """The file's bytes, decompressed. A zip archive of one file stands for that file."""
        from xopen import xopen

        with self._named_errors(), ExitStack() as stack:
            file = stack.enter_context(self._path.open("rb"))
            if file.peek(4).startswith(b"PK\x03\x04"):
                archive = stack.enter_context(zipfile.ZipFile(self._path))
                names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
                if len(files := [name for name in names if not name.endswith("/")]) == 1:
                    yield stack.enter_context(archive.open(files[0]))
                    return
            yield stack.enter_context(xopen(file, "rb", threads=0))

    @cached_property
    def head(self) -> bytes:
        """The first bytes, which tell the format and the encoding."""
        with self.binary() as file:
            return file.read(_SAMPLE_BYTES)

    @cached_property
    def encoding(self) -> str:
        import chardet

        name = self._encoding or chardet.detect(
            self.head, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
        ).get("encoding")
        try:
            "".encode(codec := codecs.lookup(name or "utf-8").name)
        except LookupError:
            raise InputError(f"{name!r} is not the name of a text encoding", "encoding") from None
        return codec

    @contextmanager
    def text(self) -> Iterator[TextIO]:
        """The decoded file, with its line ends as they are. Bytes that do not decode are an error."""
        encoding = self.encoding
        with self.binary() as file, io.TextIOWrapper(file, encoding, newline="") as text:
            try:
                yield text
            except UnicodeError as error:
                raise InputError(
                    f"{self.name} is not {encoding} text throughout; save it as UTF-8, or give --encoding"
                ) from error

    def read(self) -> str:
        with self.text() as text:
            return text.read()

    def _copy(self, pipe: IO[bytes]) -> None:
        with tempfile.NamedTemporaryFile(prefix="qa-rte-", delete=False) as copy:
            self._path = Path(copy.name)
            weakref.finalize(self, self._path.unlink, missing_ok=True)
            shutil.copyfileobj(pipe, copy)

    @contextmanager
    def _named_errors(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
            raise InputError(f"cannot read {self.name}: {cause}") from error
