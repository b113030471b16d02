"""The built reference as a whole."""

import csv
import json
import re
from collections import Counter

from authoring import ROOT
from released import RECORD, promises

ARTICLES = ("piech-2023", "zeeberg-2024", "coles-2009", "zeeberg-ranks")


def test_what_was_released_is_still_there(reference):
    now = promises(reference)
    for name, parts in json.loads(RECORD.read_text()).items():
        assert {part: now.get(name, {}).get(part) for part in parts} == parts, name


def test_the_checks_are_counted_and_every_erratum_is_in_the_ledger(reference):
    checks = json.loads((reference / "checks.json").read_text())["checks"]
    by_source = Counter(check["source"] for check in checks)
    assert sum(by_source[name] for name in ARTICLES) > 170
    assert len(checks) > 500
    assert f"{len(checks)} printed figures" in (reference / "index.html").read_text()
    assert f"{len(checks)} printed figures" in (ROOT / "README.md").read_text()
    errata = [check for check in checks if check["verdict"] in ("erratum", "not-reproduced")]
    listed = re.findall(r"<dt>Printed</dt><dd><mark>(.*?)</mark>", (reference / "ledger.html").read_text())
    assert sorted(listed) == sorted(check["printed"] for check in errata)
    assert ("coles-2009", "0.021129") in [(check["source"], check["printed"]) for check in errata]


def test_every_printed_file_is_checked_in_full(reference):
    printed = Counter(check["printed"] for check in json.loads((reference / "checks.json").read_text())["checks"])
    pages = "".join(page.read_text() for page in (ROOT / "content").rglob("*.md"))
    for file in (ROOT / "content").rglob("*.csv"):
        assert f"file: printed/{file.name}" in pages
        last_column = Counter(row[-1] for row in list(csv.reader(file.read_text().splitlines()))[1:] if row[-1])
        assert not last_column - printed, file


def test_every_topic_page_ends_with_exercises():
    for page in (ROOT / "content").glob("*/*.md"):
        if page.name != "primer.md":
            assert page.read_text().count("```exercise") in (2, 3), page
