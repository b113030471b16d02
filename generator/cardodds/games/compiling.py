"""Compiling with numba, through a cache on disk that only costs time when it is damaged or read-only."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])


class ForgivingCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):
            super().save_overload(*arguments)


def compile_once(function: Function, **options: Any) -> Function:
    """As `njit(cache=True, nogil=True)`, which would stop at a cache that it cannot use."""
    dispatcher = njit(nogil=True, **options)(function)
    with suppress(RuntimeError):  # no folder can be written
        dispatcher._cache = ForgivingCache(function)
    return cast(Function, dispatcher)
