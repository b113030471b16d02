"""CSV as people and spreadsheets save it: rows of cells, each row with its line."""

import csv
import re
from collections import Counter
from contextlib import suppress
from io import StringIO
from typing import NamedTuple

from cardodds.errors import CardoddsError, Place

DELIMITERS = "\t;|,"  # on a tie the first wins, since a comma may also be a decimal mark


class Line(NamedTuple):
    place: Place
    cells: list[str]


class Sheet(NamedTuple):
    place: Place
    lines: list[Line]
    delimiter: str


def split(text: str, delimiter: str, place: Place, strict: bool = False) -> list[Line]:
    unpadded = re.sub(f'(?m)"[ \xa0]+(?=[{re.escape(delimiter)}]|$)', '"', text)
    reader = csv.reader(StringIO(unpadded), delimiter=delimiter, skipinitialspace=True, strict=strict)
    lines, start = [], 0
    try:
        for cells in reader:
            lines.append(Line(place.down(start), [cell.strip().strip("\ufeff\u200b") for cell in cells]))
            start = reader.line_num
    except csv.Error as error:
        raise CardoddsError(f"bad CSV: {error}; check the quotation marks", place.down(start)) from None
    return [line for line in lines if any(line.cells)]


def regularity(text: str, delimiter: str) -> int:
    """How many rows this delimiter would split into the same number of cells."""
    with suppress(CardoddsError):
        widths = Counter(len(line.cells) for line in split(text[:20_000], delimiter, Place("")))
        return max((count for width, count in widths.items() if width > 1), default=0)
    return 0


def read_sheet(text: str, place: Place) -> Sheet:
    """The rows and columns that are not empty."""
    if declared := re.match(r'(?i)\s*"?sep=([^\w\n"])"?[;,\t ]*\n', text):
        delimiter, text = declared[1], "\n" * declared[0].count("\n") + text[declared.end() :]
    else:
        delimiter = max(DELIMITERS, key=lambda candidate: regularity(text, candidate))
    lines = split(text, delimiter, place, strict=True)
    used = {column for line in lines for column, cell in enumerate(line.cells) if cell}
    kept = [Line(at, [cell for column, cell in enumerate(cells) if column in used]) for at, cells in lines]
    return Sheet(place, kept, delimiter)
