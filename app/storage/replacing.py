"""When one project may take the place of another: only if none of the user's work goes with it."""

from collections.abc import Collection
from pathlib import Path

from wordweft.app.project.inputs import Input
from wordweft.app.project.project import Project
from wordweft.app.project.work import BROUGHT, Item, work_in
from wordweft.app.storage.contents import peek
from wordweft.app.storage.obstacles import ObstacleError
from wordweft.core.messages import InputError


def refuse_to_replace_work(path: Path, project: Project, inputs: Collection[Input]) -> None:
    """`inputs` are the files that `project` is being made from."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    try:
        with peek(path) as old:
            held = work_in(old)
    except ObstacleError:
        raise
    except InputError as error:
        raise InputError(
            f"{path} exists, and is not a project that this version can read, so it is not "
            "replaced. Choose another name."
        ) from error
    descends, kept = old.revisions <= project.revisions, work_in(project)

    def survives(item: Item, sources: tuple[Input, ...]) -> bool:
        if item in kept and (descends or item.kind in BROUGHT):
            return True
        return bool(sources) and all(any(map(each.is_same, inputs)) for each in sources)

    lost = [item.kind for item, sources in held.items() if not survives(item, sources)]
    if lost:
        raise InputError(
            f"{path} holds work that would be lost ({'; '.join(dict.fromkeys(lost))}), so it is "
            "not replaced. Choose another place, or move that project away."
        )
