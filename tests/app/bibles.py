"""Two small documents with ids, a metadata field and given links. The text is model-written."""

import warnings

import wordweft
from wordweft.app.project.runs import Run
from wordweft.core.align.alignment import Alignment
from wordweft.core.links.links import Links

BOOKS = {
    "mark.tsv": [
        ("MRK 1:1", "He should go.", "Él debe ir.", "story"),
        ("MRK 1:2", "She should eat.", "Ella debería comer.", "speech"),
        ("MRK 10:1", "He should eat.", "Él debe comer.", "speech"),
    ],
    "luke.tsv": [
        ("LUK 1:1", "She should go.", "Ella debe ir.", "story"),
        ("LUK 1:2", "She should come.", "Ella vendrá.", "speech"),
        ("LUK 2:1", "He must come.", "Él debe venir.", ""),
    ],
}


def bible(folder):
    for name, rows in BOOKS.items():
        lines = [("id", "source", "target", "genre"), *rows]
        (folder / name).write_text("".join("\t".join(line) + "\n" for line in lines), "utf-8")
    with warnings.catch_warnings(action="ignore"):  # that the headers were skipped
        project = wordweft.read(*(folder / name for name in BOOKS))
    links = [[(n, n) for n in range(4)]] * 6
    links[4] = [(0, 0), (2, 1), (3, 2)]
    return project.with_run(Run.of(project.text, Alignment.given(Links.of(links)), "given"))
