from dataclasses import replace

from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.core.align.alignment import Alignment
from wordweft.core.corpus.annotations import Layer
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Links
from wordweft.core.text.text import Text


def annotated(source, target, links=(), **layers):
    """One pair. Each layer of its source is a list, or values between spaces with _ for none."""
    project = Project.of(Corpus.of([(source, target)]))
    rows = {
        name: row if isinstance(row, list) else [value.strip("_") for value in row.split()]
        for name, row in layers.items()
    }
    made = tuple(Layer.of("source", name, [row]) for name, row in rows.items())
    text = Text.of(replace(project.text.whole, layers=made), project.text.splitting)
    run = Run.of(text, Alignment.given(Links.of([list(links)])), "links from a file")
    return replace(project, text=text).with_run(run)


def glossed():
    return annotated(
        "Hunde bellen .",
        "Dogs bark .",
        [(0, 0), (1, 1), (2, 2)],
        morphemes="Hund-e bell-en _",
        gloss="dog-PL bark-3PL _",
        lemma="Hund bellen .",
    )
