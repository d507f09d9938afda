"""Plain text, a sentence a line, a file for each language."""

from collections.abc import Sequence

from wordweft.core.corpus.lines import Lines
from wordweft.core.formats.intake.files import InputFile
from wordweft.core.formats.intake.rows import Rows, lone_file, unequal
from wordweft.core.formats.options import ReadOptions
from wordweft.core.work import Work, portion


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[Rows]:
    if len(files) == 1:
        if not options.one_sided:
            raise lone_file(files[0])
        rows = Rows((files[0].name, "target"), (yield from read_lines(files[0])))
        rows.target.pad(len(rows))
        return rows
    source = yield from portion(read_lines(files[0]), 0, 0.5)
    target = yield from portion(read_lines(files[1]), 0.5, 1)
    counts = len(source), len(target)
    only_blanks_went = source.cut(min(counts)) and target.cut(min(counts))
    if not only_blanks_went and not any(file.cut for file in files):
        raise unequal(files, counts, "line")
    return Rows((files[0].name, files[1].name), source, target)


def read_lines(file: InputFile) -> Work[Lines]:
    lines = Lines()
    for block in file.blocks():
        lines.extend(block)
        yield file.progress
    return lines
