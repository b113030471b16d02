"""The verdict on one printed figure."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Literal, Self

from cardodds.checks.printed import Printed, choose_reading, readings
from cardodds.errors import CardoddsError, quoted
from cardodds.values import Estimate, Number, plain

Verdict = Literal["agrees", "close", "erratum", "not-reproduced"]
STANDARD_ERRORS = 3


@dataclass(frozen=True)
class Margin:
    """What a source that simulated, drew a chart or gave a round number is allowed."""

    samples: int = 0
    within: Fraction = Fraction(0)
    words: str = ""

    @classmethod
    def read(cls, samples: str, within: str) -> Self:
        if samples and within:
            raise CardoddsError("an entry takes `samples` or `within`, not both")
        if not (text := samples or within):
            return cls()
        size = choose_reading(text, readings(text), is_count=bool(samples), is_chance=False, mark=".")
        if size.relation or size.amount <= 0 or size.form not in ("number", "percent", "fraction"):
            raise CardoddsError(f"a margin must be a positive number, not {quoted(text)}")
        if within:
            return cls(within=size.amount / size.scale, words=f"a margin of {within}")
        if size.amount.denominator != 1 or size.form != "number":
            raise CardoddsError(f"`samples` must be a whole number, not {quoted(text)}")
        return cls(int(size.amount), words=f"three standard errors of {int(size.amount):,} samples")

    def allows(self, printed: Printed, value: Number) -> bool:
        if printed.relation:
            return False
        if not self.samples:
            return printed.distance(value) <= self.within * printed.scale
        chance = Fraction(plain(value))
        if not 0 <= chance <= 1:
            raise CardoddsError("`samples` gives a margin to probabilities only; use `within` for this figure")
        own_error = value.error if isinstance(value, Estimate) else 0
        spread = Fraction(STANDARD_ERRORS * sqrt(chance * (1 - chance) / self.samples + own_error**2))
        ends = [printed.in_form(end) for end in (max(chance - spread, Fraction(0)), chance + spread)]
        low, high = sorted(float("inf") if end is None else end for end in ends)
        return low - printed.unit / 2 <= printed.amount <= high + printed.unit / 2


def judge(printed: Printed, value: Number, margin: Margin, listed: bool) -> Verdict | None:
    """None if the figure and the list of errata are at odds: it disagrees unlisted, or is listed and holds."""
    if printed.agrees(value):
        return None if listed else "agrees"
    if margin.allows(printed, value):
        return None if listed else "close"
    if not listed:
        return None
    return "not-reproduced" if margin.words else "erratum"
