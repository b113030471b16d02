"""The third step of a build: every printed figure against its computed value."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from cardodds.cache import Cache
from cardodds.checks.cells import Cell, Figure, find_cell, find_fact, row_figures, sheet_figures, split_row
from cardodds.checks.printed import Printed, at_precision, choose_reading, decimal_mark, readings
from cardodds.checks.verdicts import Margin, Verdict, judge
from cardodds.content.model import Block, Page, Site
from cardodds.content.sheets import Sheet
from cardodds.errors import CardoddsError, Problems, unknown
from cardodds.results import Result, Results
from cardodds.stack import Stack, as_label
from cardodds.values import Label, Number, are_chances


@dataclass(frozen=True)
class Check:
    page: str
    block: str
    source: str
    key: Mapping[str, Label]  # the row's labels, after any parameters that the entry set for itself
    column: str
    printed: str
    computed: Number
    verdict: Verdict
    alongside: str  # the computed value in the printed form
    cell: Cell | None  # None if the block does not compute it
    is_slip: bool
    why: str
    margin: str
    note: str


def describe(key: Mapping[str, Label], column: str) -> str:
    return column + (f" ({', '.join(f'{name} {label}' for name, label in key.items())})" if key else "")


class Entry:
    """One `documented` entry of a block."""

    def __init__(self, page: Page, block: Block, index: int, result: Result, problems: Problems) -> None:
        self.page, self.block, self.problems = page, block, problems
        self.spec, self.trail = block.spec.documented[index], ("documented", index)
        self.whole = result.stack
        self.stack = Stack((), {(): result.others[index]}) if self.spec.given else result.stack

    def figures(self, sheet: Sheet | None) -> list[Figure]:
        if self.spec.column and not sheet:
            raise CardoddsError("`column` goes with a `file` that is a grid; remove it")
        found = sheet_figures(self.stack, sheet, self.spec.column, self.problems) if sheet else []
        for index, row in enumerate(self.spec.rows):
            with self.problems.at(place := self.block.at(*self.trail, "rows", index)):
                found += row_figures(self.stack, row, place)
        for name, text in self.spec.facts.items():
            with self.problems.at(place := self.block.at(*self.trail, "facts", name)):
                found.append(Figure(find_fact(self.stack, {}, name), text, place))
        return found

    def errata(self, figures: list[Figure] | None) -> dict[Cell, int]:
        """The position in the list of each cell's erratum. `figures` is None if some could not be read."""
        found = {}
        for index, erratum in enumerate(self.spec.errata):
            with self.problems.at(self.block.at(*self.trail, "errata", index)):
                labels, rest = split_row(self.stack, erratum)
                if stray := [name for name in rest if name not in ("column", "fact", "why")]:
                    raise CardoddsError(unknown("key", stray[0], [*self.stack.table.keys, "column", "fact", "why"]))
                if ("column" in rest) == ("fact" in rest) or not rest.get("why"):
                    raise CardoddsError("an erratum needs `why`, and either a row and `column`, or `fact`")
                find, name = (find_fact, rest["fact"]) if "fact" in rest else (find_cell, rest["column"])
                cell = find(self.stack, labels, name)
                if cell in found:
                    raise CardoddsError("this erratum is listed twice; remove one")
                if figures is not None and all(figure.cell != cell for figure in figures):
                    raise CardoddsError("this erratum matches none of the entry's figures; add the figure or remove it")
                found[cell] = index
        return found

    def is_chance(self, cell: Cell) -> bool:
        table = self.stack.parts[cell.part]
        return are_chances([cell.value(self.stack)] if cell.row is None else table.column(cell.column).values())

    def read(self, figures: list[Figure], sheet: Sheet | None) -> Iterator[tuple[Figure, Printed]]:
        found, read = {}, {}
        for figure in figures:
            with self.problems.at(figure.place):
                found[figure] = readings(figure.text)
        mark = decimal_mark(found.values()) or ("." if not sheet or sheet.delimiter == "," else None)
        samples = {(cell.part, cell.column): cell for cell, _, _ in found}
        chances = {column: self.is_chance(cell) for column, cell in samples.items()}
        columns = defaultdict(set)
        for figure, meanings in found.items():
            cell = figure.cell
            is_count = isinstance(cell.value(self.stack), int)
            with self.problems.at(figure.place):
                read[figure] = choose_reading(figure.text, meanings, is_count, chances[cell.part, cell.column], mark)
                columns[cell.column].add(read[figure])
        for figure in filter(read.__contains__, figures):
            printed, cell = read[figure], figure.cell
            is_loose = printed.bare and chances[cell.part, cell.column]
            yield figure, at_precision(printed, columns[cell.column]) if is_loose else printed

    def locate(self, cell: Cell) -> tuple[dict[str, Label], Cell | None]:
        """A cell's labels by key, and its address in the block's own results."""
        table = self.stack.parts[cell.part]
        row = dict(zip(table.keys, cell.row or (), strict=False))
        if not self.spec.given:
            return dict(zip(self.stack.keys, cell.part, strict=True)) | row, cell
        for part, own in self.whole.parts.items():
            if own.parameters == table.parameters:
                return dict(zip(self.whole.keys, part, strict=True)) | row, cell._replace(part=part)
        return {name: as_label(table.parameters[name]) for name in self.spec.given} | row, None

    def checks(self, sheet: Sheet | None) -> Iterator[Check]:
        margin, before = Margin.read(self.spec.samples, self.spec.within), len(self.problems.found)
        figures = self.figures(sheet)
        all_found = len(self.problems.found) == before
        if all_found and not figures:
            raise CardoddsError("this entry has no figures; give `rows`, `facts` or a `file` with some")
        errata = self.errata(figures if all_found else None)
        for figure, printed in self.read(figures, sheet):
            with self.problems.at(figure.place):
                yield self.check(figure, printed, margin, errata.get(figure.cell))

    def check(self, figure: Figure, printed: Printed, margin: Margin, erratum: int | None) -> Check:
        value, (key, cell), column = figure.cell.value(self.stack), self.locate(figure.cell), figure.cell.column
        if isinstance(value, str):
            raise CardoddsError(f"{column} holds words, and only numbers are checked; remove it")
        verdict, alongside = judge(printed, value, margin, erratum is not None), printed.alongside(value)
        if verdict is None:
            both = f"{describe(key, column)}: {self.spec.source} printed {figure.text}, computed {alongside}"
            if erratum is not None:
                place = self.block.at(*self.trail, "errata", erratum)
                raise CardoddsError(f"{both}, which agrees; remove the erratum", place)
            beyond = f", beyond {margin.words}" if margin.words else ""
            raise CardoddsError(f"{both}{beyond}; correct the copy, or list it under `errata` if the source is wrong")
        return Check(
            *(self.page.address, self.block.id, self.spec.source, key, column, figure.text, value, verdict),
            alongside=alongside,
            cell=cell,
            is_slip=verdict == "erratum" and printed.is_slip(value),
            why="" if erratum is None else split_row(self.stack, self.spec.errata[erratum])[1]["why"],
            margin=margin.words,
            note=self.spec.note,
        )


def check_page(site: Site, page: Page, results: dict[str, Result], problems: Problems) -> list[Check]:
    checks: list[Check] = []
    for name, result in results.items():
        block = page.blocks[name]
        for index, entry in enumerate(block.spec.documented):
            sheet = site.sheets.get((page.path, entry.file))
            if entry.source not in site.sources:
                problems.add(unknown("source", entry.source, site.sources), block.at("documented", index, "source"))
            if (entry.file and not sheet) or (entry.given and index not in result.others):
                continue  # already reported
            with problems.at(block.at("documented", index)):
                checks += Entry(page, block, index, result, problems).checks(sheet)
    return checks


def check_site(site: Site, results: Results, cache: Cache, problems: Problems) -> list[Check]:
    checks = []
    for page in site.pages:
        entries = [entry for block in page.blocks.values() for entry in block.spec.documented]
        if entries:
            sheets = [site.sheets.get((page.path, entry.file)) for entry in entries]
            computed = [result.digest for result in results[page.path].values()]
            version = (page.digest, sheets, computed, list(site.sources))
            check = partial(check_page, site, page, results[page.path], problems)
            checks += cache.fetch(("checks", site.folder.real, page.path), version, check, problems.found)
    return checks
