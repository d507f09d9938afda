"""Review which sentences are paired. `merge_pairs` and `split_pair` serve for that too."""

from wordweft.app.api.changes import settled
from wordweft.app.project.project import Project
from wordweft.app.workflows import mending, pairing
from wordweft.app.workflows.sentences import marked, sentences
from wordweft.core.corpus.corpus import SideName, require_side
from wordweft.core.work import finish


def doubtful_pairs(project: Project) -> list[int]:
    """The rows whose pairing is worth a look."""
    return pairing.doubtful_rows(project.text).tolist()


def sentences_of(project: Project, row: int, side: SideName) -> list[str]:
    return [each.text for each in sentences(marked(project.text, row), require_side(side))]


def move_boundary(project: Project, row: int, side: SideName, by: int) -> Project:
    """The project with that side of the pair ending a sentence later (1) or earlier (-1)."""
    return settled(project, mending.move_boundary(project, row, side, by))


def omit_sentence(project: Project, row: int, side: SideName, sentence: int) -> Project:
    """The project with the first or last sentence of that side as an omission."""
    return settled(project, mending.omit(project, row, side, sentence))


def fix_pair(project: Project, row: int, fixed: bool = True) -> Project:
    """The project with that pair fixed as right, so that `pair_again` keeps it; or not."""
    return mending.fix(project, row, fixed)


def pair_again(project: Project, document: str | None = None) -> Project:
    """The project with that document, or each, paired anew around what is fixed or worked on."""
    changed = project
    for name in [each.name for each in project.documents] if document is None else [document]:
        changed = finish(pairing.pair_again(changed, name))
    return settled(project, changed)
