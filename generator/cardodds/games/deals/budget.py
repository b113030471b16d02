"""The work allowed for an exact count. It is counted, not timed, so a question always gets the same answer."""

WORK = 300_000_000  # in steps: one step is about the work of filling one cell of a diagram
LARGEST_TABLE = 40_000_000  # cells; this keeps the memory under 2 GB


class OverBudget(Exception):
    """An exact count would cost too much. The text says why."""


class Budget:
    def __init__(self) -> None:
        self.spent = 0

    def spend(self, steps: int) -> None:
        """Pay for work before doing it."""
        if self.spent + steps > WORK:
            raise OverBudget(f"an exact count needs at least {self.spent + steps:,} steps, and the budget is {WORK:,}")
        self.spent += steps

    def table(self, cells: int, steps: int | None = None) -> None:
        """Pay for a table before making it: a step for each cell, unless told otherwise."""
        if cells > LARGEST_TABLE:
            raise OverBudget(f"an exact count needs a table of {cells:,} cells, and the limit is {LARGEST_TABLE:,}")
        self.spend(cells if steps is None else steps)
