"""Reading inside the content folder, and nowhere else, in whatever encoding a file was saved."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cardodds import limits
from cardodds.errors import CardoddsError, Place, quoted, unknown

MANIFEST = ".cardodds-manifest"  # marks a folder as a built site, which is never read as content
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def encodings(data: bytes) -> list[str]:
    if marked := [encoding for mark, encoding in MARKS.items() if data.startswith(mark)]:
        return marked[:1]
    if b"\0" in data[:4]:
        return ["utf-16-be" if data.index(0) % 2 == 0 else "utf-16-le"]
    return ["utf-8", "cp1252"]


def decode(data: bytes, name: str) -> str:
    """The text of a file, with every line ending in a plain line feed."""
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise CardoddsError("this is a workbook or document, not text; save it as CSV or plain text", Place(name))
    for encoding in encodings(data):
        try:
            text = re.sub("\r*\n|\r", "\n", data.decode(encoding)).removesuffix("\x1a")
        except UnicodeDecodeError:
            continue
        if stray := re.search("[\0-\x08\x0e-\x1f\ue000\ue001]", text):
            place = Place(name, text.count("\n", 0, stray.start()) + 1)
            raise CardoddsError(f"the control character {stray[0]!r} is not text; remove it", place)
        return text
    raise CardoddsError("the text is not UTF-8, UTF-16 or Windows-1252; save it as UTF-8", Place(name))


def read_limited(file: Path, name: str, limit: int) -> bytes:
    try:
        with file.open("rb") as opened:
            data = opened.read(limit + 1)
    except OSError as error:
        raise CardoddsError(f"cannot read {name}: {error.strerror}") from None
    if len(data) > limit:
        raise CardoddsError(f"{name} is too large; the limit is {limit // 10**6} MB ({limit:,} bytes)")
    return data


def read_file(file: Path) -> str:
    """A text file that the user named on the command line."""
    return decode(read_limited(file, str(file), limits.TEXT_BYTES), str(file))


@dataclass(frozen=True)
class Folder:
    """A content folder. Paths inside it are strings with forward slashes."""

    root: Path

    @cached_property
    def real(self) -> Path:
        return self.root.resolve()

    def shown(self, path: str) -> str:
        """The path as an error names it."""
        return os.path.normpath(self.root / path)

    def has(self, path: str) -> bool:
        return os.path.lexists(self.root / path)

    def locate(self, path: str) -> Path:
        found = Path(os.path.realpath(self.root / path.replace("\0", "")))
        if not found.is_relative_to(self.real):
            raise CardoddsError(f"{quoted(path)} leads outside the content folder; copy the file into it")
        if not os.path.isfile(found):  # noqa: PTH113  (Path.is_file raises on a name that is too long)
            raise CardoddsError(unknown("file", path, self.walk(found.suffix)))
        return found

    def read_bytes(self, path: str) -> bytes:
        return read_limited(self.locate(path), path, limits.ATTACHMENT_BYTES)

    def read_text(self, path: str) -> str:
        return decode(read_limited(self.locate(path), path, limits.TEXT_BYTES), self.shown(path))

    def walk(self, suffix: str, under: str = "") -> Iterator[str]:
        """The files that end in `suffix`, but not hidden ones, drafts, built sites or Python environments."""
        try:
            entries = sorted(os.scandir(self.root / under), key=lambda entry: entry.name)
        except OSError as error:
            raise CardoddsError(f"cannot read the folder: {error.strerror}", Place(self.shown(under))) from None
        if under and {MANIFEST, "pyvenv.cfg"} & {entry.name for entry in entries}:
            return
        if under.count("/") > limits.NESTING:
            raise CardoddsError(f"folders nest too deep; the limit is {limits.NESTING}", Place(self.shown(under)))
        for entry in entries:
            if entry.name.startswith((".", "_")):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from self.walk(suffix, f"{under}{entry.name}/")
            elif entry.name.lower().endswith(suffix):
                yield under + entry.name
