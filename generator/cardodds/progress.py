"""Progress of long work, on standard error. Silent unless the command line turns it on."""

import sys
from collections.abc import Collection, Iterator
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

Step = TypeVar("Step")
SHOWN = ContextVar("progress shown", default=False)


def track(steps: Collection[Step], doing: str) -> Iterator[Step]:
    """Yield the steps. Once they have taken a second, report the share done: in place on a terminal, else by lines."""
    if not SHOWN.get():
        yield from steps
        return
    terminal, due, reported = sys.stderr.isatty(), monotonic() + 1, False
    try:
        for done, step in enumerate(steps):
            if monotonic() >= due:
                report = f"{doing}: {done / len(steps):.0%}"
                print(f"\r\033[K{report}" if terminal else report, end="" if terminal else "\n", file=sys.stderr)
                due, reported = monotonic() + (0.1 if terminal else 5), True
            yield step
    finally:
        if terminal and reported:
            print("\r\033[K", end="", file=sys.stderr, flush=True)
