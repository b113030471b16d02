"""Card-game odds, computed exactly, checked against print, published as a static site."""

from cardodds import games as _games  # noqa: F401  (importing the games fills the catalogue)
from cardodds.catalogue import computation, compute
from cardodds.errors import CardoddsError
from cardodds.table import Table
from cardodds.values import Estimate

__all__ = ["CardoddsError", "Estimate", "Table", "computation", "compute"]
