"""Every LaTeX table and BibTeX entry of the reference compiles, and so do ones made of awkward text."""

import json
import re
import subprocess
from html import unescape

from authoring import block

AWKWARD = "♠♥♦♣ 5% & a_b #1 $x ~^ \\input{nothing} } <é> ß λ ≤ 10⁻⁵ 漢 [x]"


def test_tables_and_citations_compile(reference, notes, program, tmp_path):
    text = json.dumps(AWKWARD)
    page = block("compute: finesse", f"caption: {text}", f"labels: {{K: {text}, none: '[a]', '2': '*', ways: {text}}}")
    notes.build(
        {"site.yml": f"{{title: {text}, author: {text}, address: 'https://example.org/~a%20b'}}", "a b_c.md": page}
    )
    sites = (reference, notes.out)
    tables = [path.read_text() for site in sites for path in sorted(site.rglob("*.tex"))]
    pages = "".join(path.read_text("utf-8") for site in sites for path in site.rglob("*.html"))
    entries = [unescape(entry) for entry in re.findall(r'data-text="bibtex">(.*?)</pre>', pages, re.DOTALL)]
    assert len(entries) == len(tables) > 100
    (tmp_path / "all.bib").write_text("\n".join(entries))
    (tmp_path / "all.tex").write_text(
        "\\documentclass[a4paper]{article}\\usepackage{booktabs,url}\\begin{document}\n"
        + "\\clearpage\n".join(tables)
        + "\\nocite{*}\\bibliographystyle{plain}\\bibliography{all}\\end{document}"
    )
    latex = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "-draftmode", "all"]
    for command in (latex, [program("bibtex"), "all"], latex):
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
        assert run.returncode == 0, run.stdout[-2000:]
    assert (tmp_path / "all.bbl").read_text().count("\\bibitem") == len(entries)
    assert "Float too large" not in run.stdout
