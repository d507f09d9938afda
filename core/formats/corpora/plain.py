"""Plain text, a sentence a line: two files in, and lines of tokens out."""

from collections.abc import Iterable, Iterator, Sequence

from wordweft.core.arrays import shards
from wordweft.core.corpus.corpus import Side
from wordweft.core.corpus.lines import Lines
from wordweft.core.corpus.vocabulary import Speller
from wordweft.core.formats.intake.files import InputFile
from wordweft.core.formats.intake.rows import Rows, lone_file, unequal
from wordweft.core.formats.options import ReadOptions
from wordweft.core.work import Work, portion

TOKENS_PER_CHUNK = 200_000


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


def token_lines(side: Side, spans: Iterable[tuple[int, int]] | None = None) -> Iterator[bytes]:
    """Each row's tokens, as typed, with a space between them: a chunk for each span of rows."""
    speller = Speller(side.forms)
    for start, stop in shards(side.lengths + 1, TOKENS_PER_CHUNK) if spans is None else spans:
        ids = side.form_ids[side.offsets[start] : side.offsets[stop]]
        yield speller.lines(ids, side.lengths[start:stop])


def side_by_side(separator: bytes, *chunks: bytes) -> bytes:
    """Join line n of each chunk into line n of the result."""
    lines = zip(*(chunk.split(b"\n")[:-1] for chunk in chunks), strict=True)
    return b"\n".join(map(separator.join, lines)) + b"\n"
