"""Plain text, a file for each language: a sentence a line, perhaps after an id and a tab."""

from collections.abc import Sequence

from wordweft.core.formats.corpora.cells import are_ids, are_labels
from wordweft.core.formats.corpora.checks import is_hard_wrapped
from wordweft.core.formats.corpora.delimited import cells_of
from wordweft.core.formats.corpora.headings import heads_ids
from wordweft.core.formats.files.input import InputFile, has_pipe
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.pairing import PairingNeeded, RawSide, paired, shifts
from wordweft.core.formats.rows import ROWS_PER_REPORT, RawPairs
from wordweft.core.messages import InputError, Notice
from wordweft.core.together import together
from wordweft.core.words.lines import Lines
from wordweft.core.work import Progress, Work, in_turn, portion

_SAMPLE = 300  # lines


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    if len(files) == 2 and not options.format:
        refuse_running_text(files)
    samples = list(map(_sample, files))
    shared, labels = _labels(samples)
    works = [_side(file, fields, options) for file, fields in zip(files, labels, strict=True)]
    piped = has_pipe(file.path for file in files)
    sides = yield from in_turn(works) if piped else together(works, None)
    notices = []
    for number, (file, sample, fields) in enumerate(zip(files, samples, labels, strict=True)):
        if fields and not shared:
            notices.append(Notice(f"In {file.name}, what stands before the tab was read as an id."))
        if not fields and len(files) == 2 and _is_tabbed(sample) and not options.format:
            text = f"{file.name} was read as one side. If its tabs part two, name it .tsv."
            notices.append(Notice(text))
        if fields and _is_header(sample):
            sides[number] = RawSide(Lines.of(list(sides[number].texts)[1:]), sides[number].ids[1:])
            notices.append(Notice(f"Skipped the header of {file.name}."))
    if len(files) == 2 and not any(file.cut for file in files):
        sides = _with_gaps(files, *sides)
    rows = paired(files, *sides, unit="line", one_sided=options.one_sided)
    rows.notices += notices
    return rows


def have_labels(files: Sequence[InputFile]) -> bool:
    """Whether the lines of either would be read as beginning with an id."""
    return any(_labels(list(map(_sample, files)))[1])


def is_labelled(file: InputFile) -> bool:
    """Whether its lines are an id and a text."""
    return _has_own_ids(_sample(file))


def share_labels(first: InputFile, second: InputFile) -> bool:
    """Whether their lines begin with the same fields, and end in one text that differs."""
    samples = _sample(first), _sample(second)
    shared = _shared_fields(*samples)
    lines = list(zip(*samples, strict=False))
    last = sum(a[-1] != b[-1] and max(len(a), len(b)) == shared + 1 for a, b in lines)
    return shared > 0 and 2 * last > len(lines)


def read_lines(file: InputFile) -> Work[Lines]:
    lines = Lines()
    for block in file.blocks():
        lines.extend(block)
        yield file.progress
    return lines


def refuse_running_text(files: Sequence[InputFile]) -> None:
    """Even with as many lines in each file, they would not translate each other."""
    for file in files:
        if is_hard_wrapped(file.opening):
            raise PairingNeeded(
                f"{file.name} is running text: its lines break in mid-sentence, at a margin. Have "
                "the sentences paired (--documents). If the lines do translate each other, choose "
                "the format of two text files (--format text)."
            )


def _side(file: InputFile, fields: int, options: ReadOptions) -> Work[RawSide]:
    """The first `fields` of each line are its id."""
    if not fields:
        return RawSide((yield from read_lines(file)))
    side, table = RawSide(), (yield from portion(cells_of(file, "\t", options), 0, 0.2))
    for cells in table.rows:
        if len(cells) <= fields and not are_ids(cells[-1:]):  # an id alone has lost its tab
            cells = [""] * fields + cells
        side.add(" ".join(cells[:fields]).strip(), " ".join(cells[fields:]))
        if len(side.ids) % ROWS_PER_REPORT == 0:
            yield Progress("Reading", 0.2 + 0.8 * table.done())
    while side.ids and not side.ids[-1] and side.texts.trim(len(side.ids) - 1):
        side.ids.pop()
    return side


def _sample(file: InputFile) -> list[list[str]]:
    """The fields of the first lines, less any quoting."""
    lines = filter(str.strip, file.opening.split("\n", _SAMPLE)[:_SAMPLE])
    return [[field.strip(' "') for field in line.split("\t")] for line in lines]


def _labels(samples: list[list[list[str]]]) -> tuple[int, list[int]]:
    """How many fields before the text the files share, and how many are each one's id."""
    shared = _shared_fields(*samples) if len(samples) == 2 else 0
    fewest = 2 if any(map(_has_own_ids, samples)) else 3
    return shared, [shared or _has_own_ids(sample, fewest) for sample in samples]


def _shared_fields(source: list[list[str]], target: list[list[str]]) -> int:
    """How many fields before the text are the same in both files, as a book and verse may be."""
    if not source or not target:
        return 0
    count = 0
    while all(2 * sum(len(f) > count + 1 for f in side) > len(side) for side in (source, target)):
        first, second = ([f[count] for f in side if f[count + 1 :]] for side in (source, target))
        same = sum(map(str.__eq__, first, second)) > 0.9 * min(len(first), len(second))
        if not (same and (len(first) > 2 or are_ids(first[-1:]))):
            break
        count += 1
    return count


def _has_own_ids(sample: list[list[str]], fewest: int = 3) -> bool:
    """Whether the lines are an id and a text, whatever the other file has."""
    lines = sample[_is_header(sample) :]
    if 2 * sum(len(fields) == 2 for fields in lines) <= len(lines):
        return False
    ids = [fields[0] for fields in lines if len(fields) == 2 or are_ids(fields)]
    tabbed = len(ids) > 0.8 * len(lines)
    return tabbed and len(set(ids)) == len(ids) >= fewest and (are_ids(ids) or are_labels(ids))


def _is_tabbed(sample: list[list[str]]) -> bool:
    return 2 * sum(sum(map(bool, fields)) > 1 for fields in sample) > len(sample)


def _is_header(sample: list[list[str]]) -> bool:
    """As `id | text`, or as pandas writes it, with no heading over the ids."""
    if len(sample) < 2 or len(sample[0]) < 2 or len(sample[0][-1].split()) > 2:
        return False
    return (not sample[0][0] or heads_ids(sample[0][0])) and are_ids(sample[1][:1])


def _with_gaps(files: Sequence[InputFile], source: RawSide, target: RawSide) -> list[RawSide]:
    """Where one file leaves out some of the other's ids, give it empty lines for them."""
    if source.ids == target.ids or not (moved := shifts(source.ids, target.ids)):
        return [source, target]
    first, second = set(source.ids) - {""}, set(target.ids) - {""}
    if len(first) == len(second) and first != second and len(moved) == 1:  # as from 0 and from 1
        raise InputError(
            f"{files[0].name} has the id {min(first - second)[:40]} and {files[1].name} has "
            f"{min(second - first)[:40]} instead, so their lines could pair by id or in order. "
            "Give both files the same ids."
        )
    ids, filled = list(dict.fromkeys(filter(None, source.ids + target.ids))), []
    for file, side in zip(files, (source, target), strict=True):
        texts = {}
        for line, (label, text) in enumerate(zip(side.ids, side.texts, strict=True), 1):
            if text.strip() and not label:
                raise file.error(line, "there is no id and tab before the text. Add them.")
            texts[label] = text
        filled.append(RawSide(Lines.of(texts.get(label, "") for label in ids), ids))
    return filled
