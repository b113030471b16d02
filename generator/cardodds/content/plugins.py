"""An author's own computations: Python files named in `site.yml`, which run with the user's rights."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from cardodds.cache import digest
from cardodds.catalogue import CATALOGUE
from cardodds.content.files import Folder
from cardodds.errors import CardoddsError, Place

PREFIX = "cardodds_plugin_"


@contextmanager
def plugin_scope(folder: Folder) -> Iterator[None]:
    """Within this, plugins can import the modules beside them. Afterwards all are forgotten, so edits count."""
    catalogue, path, modules, bytecode = dict(CATALOGUE), list(sys.path), set(sys.modules), sys.dont_write_bytecode
    try:
        yield
    finally:
        CATALOGUE.clear()
        CATALOGUE.update(catalogue)
        sys.path[:], sys.dont_write_bytecode = path, bytecode
        for name in set(sys.modules) - modules:
            file = vars(sys.modules[name]).get("__file__") or ""
            if name.startswith(PREFIX) or (file.startswith(str(folder.real)) and "site-packages" not in file):
                del sys.modules[name]


@contextmanager
def blaming(folder: Folder) -> Iterator[None]:
    """Turn an exception in an author's code into an error at its line."""
    try:
        yield
    except CardoddsError:
        raise
    except (Exception, SystemExit) as error:
        frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            frames.append((error.filename or "", error.lineno))
        root = str(folder.real)
        own = [(file, line) for file, line in frames if file.startswith(root) and "site-packages" not in file]
        place = Place(folder.shown(own[-1][0][len(root) + 1 :]), own[-1][1] or 1) if own else None
        raise CardoddsError(f"{type(error).__name__}: {' '.join(str(error).split())}", place) from error


def load_plugin(folder: Folder, path: str) -> None:
    file, source = folder.locate(path), folder.read_text(path)
    module = ModuleType(PREFIX + digest(path)[:12])
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    sys.path.append(str(file.parent))
    sys.dont_write_bytecode = True  # bytecode is dated to the second, so it could outlive a quick edit
    with blaming(folder):
        exec(compile(source, file, "exec"), vars(module))
