"""Which computed value each printed figure of an entry speaks of."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardodds.content.sheets import Line, Sheet
from cardodds.errors import CardoddsError, Place, Problems, quoted, unknown
from cardodds.stack import Stack
from cardodds.table import Key, Table, fold
from cardodds.values import Value

PERCENT = r"[(\[]? ?(?:in )?(?:%|\bper ?cent\b) ?[)\]]?"


class Cell(NamedTuple):
    """A value's address in a stack. A fact has no row."""

    part: Key
    row: Key | None
    column: str

    def value(self, stack: Stack) -> Value:
        table = stack.parts[self.part]
        return (table.facts if self.row is None else table.rows[self.row])[self.column]


class Figure(NamedTuple):
    cell: Cell
    text: str
    place: Place


def named(kind: str, name: str, names: Sequence[str]) -> str:
    if found := [known for known in names if fold(known) == fold(name)]:
        return name if name in found else found[0]
    raise CardoddsError(unknown(kind, name, names))


def has_label(table: Table, key: str, text: str) -> bool:
    with suppress(CardoddsError):
        return table.label(key, text) is not None
    return False


def find_part(stack: Stack, labels: Mapping[str, str]) -> Key:
    if stack.default is not None:
        labels = dict(zip(stack.keys, map(str, stack.default), strict=True)) | dict(labels)
    if absent := [key for key in stack.keys if key not in labels]:
        raise CardoddsError(f"say which {absent[0]} this is for, in the row or under the entry's `with`")
    part = tuple(stack.summary.label(key, labels[key]) for key in stack.keys)
    if part not in stack.parts:
        raise CardoddsError(f"the block has no table for {', '.join(map(str, part))}; use the entry's `with`")
    return part


def find_fact(stack: Stack, labels: Mapping[str, str], name: str) -> Cell:
    part = find_part(stack, labels)
    return Cell(part, None, named("fact", name, list(stack.parts[part].facts)))


def find_cell(stack: Stack, labels: Mapping[str, str], column: str) -> Cell:
    """A cell by its labels; or a fact, if they name no row."""
    part = find_part(stack, labels)
    table = stack.parts[part]
    absent = [key for key in table.keys if key not in labels]
    is_fact = fold(column) in map(fold, table.facts) and (absent or fold(column) not in map(fold, table.columns))
    if is_fact and len(absent) == len(table.keys):
        return find_fact(stack, labels, column)
    column = named("column", column, [*table.columns, *absent])
    if absent:
        raise CardoddsError(f"this row needs its key, {absent[0]}")
    row = tuple(table.label(key, labels[key]) for key in table.keys)
    if column not in table.rows.get(row, {}):
        raise CardoddsError(f"the table has no {column} for {', '.join(map(str, row))}; remove the figure")
    return Cell(part, row, column)


def split_row(stack: Stack, row: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """A row's labels by key, and the rest of it."""
    keys = {fold(key): key for key in (*stack.keys, *stack.first.keys)}
    labels = {keys[fold(name)]: text for name, text in row.items() if fold(name) in keys}
    return labels, {name: text for name, text in row.items() if fold(name) not in keys}


def without_percent(heading: str) -> str:
    return re.sub(PERCENT, "", heading, flags=re.IGNORECASE).strip(" ,")


def row_figures(stack: Stack, row: Mapping[str, str], place: Place) -> Iterator[Figure]:
    labels, rest = split_row(stack, row)
    if not rest:
        raise CardoddsError("this row has no figure; add one, such as `probability: 0.25`")
    for heading, text in rest.items():
        column = without_percent(heading)
        in_percent = column != heading.strip(" ,") and not re.search(PERCENT, text)
        yield Figure(find_cell(stack, labels, column), f"{text}%" if in_percent else text, place)


def find_header(stack: Stack, sheet: Sheet, is_grid: bool) -> int:
    """The first line that is not a title."""
    keys = (*stack.keys, *stack.first.keys)
    names = {fold(name) for name in (*keys, *stack.first.columns, *stack.first.facts)}
    for index, line in enumerate(sheet.lines):
        cells = [cell for cell in line.cells if cell]
        if len(cells) > 1 and keys and not is_grid and has_label(stack.table, keys[0], cells[0]):
            raise CardoddsError(f"figures come before any header; start with {','.join(keys)},...", line.place)
        if is_grid:
            if len(line.cells) >= len(keys) and has_label(
                stack.table, keys[-1], without_percent(line.cells[len(keys) - 1])
            ):
                return index
        elif len(cells) > bool(keys) and any(fold(without_percent(cell)) in names for cell in cells):
            return index
    wanted = f"{keys[-1]} across the top" if is_grid else ",".join((*keys, *stack.first.columns))
    raise CardoddsError(f"found no header; it names the keys and columns: {wanted}", sheet.place)


def check_header(stack: Stack, header: Line) -> None:
    table, faults = stack.table, Problems()
    headings = [without_percent(cell) for cell in header.cells if cell]
    for index, heading in enumerate(headings):
        with faults.at(header.place):
            named("column", heading, [*table.keys, *table.columns, *stack.first.facts])
            if fold(heading) in map(fold, headings[:index]):
                raise CardoddsError(f"the column {quoted(heading)} comes twice; put the second in a file of its own")
    faults.stop_if_any()


def sheet_figures(stack: Stack, sheet: Sheet, column: str, problems: Problems) -> list[Figure]:
    """The figures of a tidy file, or of a grid whose cells give `column`."""
    keys = (*stack.keys, *stack.first.keys)
    if column and not keys:
        raise CardoddsError("`column` is for a grid, and this table has no keys; remove it")
    start = find_header(stack, sheet, bool(column))
    header = sheet.lines[start]
    figures: list[Figure] = []
    if not column:
        check_header(stack, header)
    down = len(keys) - 1 if column else 0
    for place, cells in sheet.lines[start + 1 :]:
        with problems.at(place):
            if any(cell and not any(header.cells[at : at + 1]) for at, cell in enumerate(cells) if at >= down):
                raise CardoddsError("a cell has no heading; put quotation marks round any figure that has a comma")
            filled = [(heading, cell) for heading, cell in zip(header.cells[down:], cells[down:], strict=False) if cell]
            if column:
                for heading, cell in filled:
                    labels = dict(zip(keys, [*cells[:down], without_percent(heading)], strict=True))
                    unit = " %" if re.search(PERCENT, heading + "".join(header.cells[:down])) else ""
                    figures += row_figures(stack, labels | {column + unit: cell}, place)
            elif split_row(stack, dict(filled))[1]:
                figures += row_figures(stack, dict(filled), place)
            else:  # nothing was printed in this row, but its labels must still make sense
                for key, text in split_row(stack, dict(filled))[0].items():
                    stack.table.label(key, text)
    return figures
