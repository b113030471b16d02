"""A printed figure: what it claims, and how precisely."""

import operator
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from cardodds import formats, limits
from cardodds.errors import CardoddsError, quoted
from cardodds.table import tidy
from cardodds.values import Number, plain

Form = Literal["number", "percent", "one_in", "against", "fraction", "odds"]
FORMS: dict[Form, str] = {
    "one_in": r"(?:1|one) ?in ?(?P<n>.+)",
    "against": r"(?P<n>.+?)[ -]?to[ -]?1(?: against)?",
    "fraction": r"(?P<n>[^/]+?) ?/ ?(?P<m>.+)",
    "odds": r"(?P<n>[^:]+?) ?: ?(?P<m>.+)",
    "percent": r"(?P<n>.+?) ?(?:%|per ?cent)",
    "number": r"(?P<n>.+)",
}
RELATIONS = {
    ">=": operator.ge,
    "≥": operator.ge,
    "<=": operator.le,
    "≤": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}
EXAMPLES = "0.2856, 28.56%, 2,598,960, 13/25, 1 in 5,848, 13:12, 5,847 to 1, 1.6e-10 or > 50%"


@dataclass(frozen=True)
class Printed:
    form: Form
    amount: Fraction  # in the form's own terms: 28.56 for 28.56%, and 5848 for 1 in 5,848
    unit: Fraction  # of the last digit; 0 where the figure must match exactly
    relation: str = ""
    bare: bool = False  # a lone 0 or 1, whose digits say nothing of its precision

    @property
    def scale(self) -> int:
        return 100 if self.form == "percent" else 1

    def in_form(self, value: Number) -> Fraction | None:
        """A value in the terms of this figure. An impossible event has no odds."""
        exact = Fraction(plain(value))
        if self.form not in ("one_in", "against"):
            return exact * self.scale
        return 1 / exact - (self.form == "against") if exact else None

    def distance(self, value: Number) -> Fraction | float:
        amount = self.in_form(value)
        return float("inf") if amount is None else abs(amount - self.amount)

    def agrees(self, value: Number) -> bool:
        if not self.relation:
            return self.distance(value) <= self.unit / 2
        amount = self.in_form(value)
        if self.form == "one_in":  # "less than 1 in 100" speaks of the chance
            return bool(RELATIONS[self.relation](Fraction(plain(value)) * self.amount, 1))
        return bool(RELATIONS[self.relation](float("inf") if amount is None else amount, self.amount))

    def is_slip(self, value: Number) -> bool:
        """Whether the figure is just one unit from the rightly rounded value."""
        return not self.relation and self.distance(value) <= self.unit * Fraction(3, 2)

    def alongside(self, value: Number) -> str:
        """A value in the form of this figure, with two more digits."""
        if self.form == "number" and isinstance(value, int):
            return formats.show(value)
        if not self.unit:
            return (
                formats.odds(value)
                if self.form == "odds" and isinstance(value, Fraction) and 0 <= value <= 1
                else formats.fraction(value)
            )
        if self.form in ("one_in", "against") and (amount := self.in_form(value)) and amount.denominator == 1:
            return formats.formatter(self.form, 0)(value)
        digits = min(max(0, 2 - formats.magnitude(self.unit)), formats.MOST_DIGITS)
        return formats.formatter("decimal" if self.form == "number" else self.form, digits)(value)


def numeral(text: str, point: str) -> tuple[Fraction, Fraction] | None:
    """A number and the unit of its last digit, if `text` is one with `point` as its decimal mark."""
    groups = "[ '’,]" if point == "." else "[ '’.]"
    match = re.fullmatch(
        rf"([-+]?)(\d*|[1-9]\d{{0,2}}(?:{groups}\d{{3}})+)(?:[{point}]((?:\d{{3}} )*\d*))?(?:e([-+]?\d{{1,3}}))?",
        text,
        re.ASCII,
    )
    if not match or not (match[2] or match[3]):
        return None
    whole, decimals = (re.sub(r"\D", "", digits or "") for digits in (match[2], match[3]))
    unit = Fraction(10) ** (int(match[4] or 0) - len(decimals))
    return int(match[1] + whole + decimals) * unit, unit


def plain_spelling(text: str) -> str:
    """Lower case, with `× 10⁻⁵` and `x 10^-5` as `e-5`, and without a spreadsheet's ways of marking text."""
    if len(text) > limits.FIGURE_CHARACTERS:
        raise CardoddsError(
            f"the figure {quoted(text)} is too long; the limit is {limits.FIGURE_CHARACTERS} characters"
        )
    text = re.sub(f"[{formats.SUPERSCRIPTS}]+", lambda match: "^" + match[0].translate(formats.LOWER), text)
    text = re.sub(r'^(?:="(.*)"|\'(.*))$', r"\1\2", tidy(text).lower().replace("⁄", "/"))
    return re.sub(r" ?[x×*] ?10\^", "e", text)


def read_with(text: str, point: str) -> Printed | None:
    relation = next((sign for sign in RELATIONS if text.startswith(sign)), "")
    text = text.removeprefix(relation).strip()
    for form, pattern in FORMS.items():
        match = re.fullmatch(pattern, text)
        first = match and numeral(match["n"], point)
        if not match or not first:
            continue
        if form not in ("fraction", "odds"):
            return Printed(form, *first, relation, bare=text in ("0", "1"))
        if (second := numeral(match["m"], point)) and (whole := second[0] + (first[0] if form == "odds" else 0)):
            return Printed(form, first[0] / whole, Fraction(0), relation)
    return None


def readings(text: str) -> dict[str, Printed]:
    """What a figure means with a decimal point, and with a decimal comma, where it can mean anything."""
    spelling = plain_spelling(text)
    found = {point: printed for point in ".," if (printed := read_with(spelling, point))}
    if not found:
        raise CardoddsError(f"cannot read the figure {quoted(text)}; write it like {EXAMPLES}")
    return found


def decimal_mark(figures: Iterable[dict[str, Printed]]) -> str | None:
    """The decimal mark that a set of figures uses, if they show it and are of one mind."""
    shown = {point for found in figures if len(found) == 1 for point in found}
    return shown.pop() if len(shown) == 1 else None


def choose_reading(text: str, found: dict[str, Printed], is_count: bool, is_chance: bool, mark: str | None) -> Printed:
    """`1,234` and `1.234` each have two readings. What the figure stands for decides, or else its neighbours do."""
    small, *_, large = sorted([*found.values()] * 2, key=lambda printed: abs(printed.amount))
    if small == large or (is_chance and small.form in ("number", "percent")):
        return small
    if not small.unit:  # the terms of a fraction are whole numbers
        return found["," if "." in text else "."]
    if is_count and small.form == "number":
        return large
    if mark is None:
        raise CardoddsError(
            f"{quoted(text)} may have a decimal mark or a thousands separator; "
            "group thousands by spaces, or separate the columns by commas"
        )
    return found[mark]


def at_precision(printed: Printed, column: Iterable[Printed]) -> Printed:
    """A bare 0 or 1 among probabilities, at the finest precision of its column and two decimals at least."""
    units = [other.unit / other.scale for other in column if other.form in ("number", "percent") and not other.relation]
    return replace(printed, unit=min([Fraction(1, 100), *units]))
