"""Options that several commands share. Each is named after the setting that it fills."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from wordweft.core.align.registry import MODELS
from wordweft.core.align.settings import LONGEST_PAIR, SYMMETRISATIONS
from wordweft.core.cluster.settings import FLAT_STARTS, METHODS
from wordweft.core.formats.registry import FORMATS

Decorator = Callable[[Any], Any]
PATH = click.Path(path_type=Path)


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def flag(*names: str, help: str) -> Decorator:
    """None when absent, like any other option, so that what was asked for can be told."""
    return click.option(*names, is_flag=True, default=None, help=help)


def path(*names: str, help: str, metavar: str = "FILE", **more: Any) -> Decorator:
    return click.option(*names, type=PATH, metavar=metavar, help=help, **more)


def choice(name: str, choices: Any, help: str) -> Decorator:
    return click.option(name, type=click.Choice(list(choices), case_sensitive=False), help=help)


class Numbers(click.ParamType):
    """Whole numbers with a separator between them."""

    name = "numbers"

    def __init__(self, separator: str, example: str, most: int | None = None) -> None:
        self._separator, self._example, self._most = separator, example, most

    def convert(self, value: Any, param: Any, ctx: Any) -> tuple[int, ...]:
        parts = [part.strip() for part in value.split(self._separator)]
        if not all(map(str.isdecimal, parts)) or len(parts) > (self._most or len(parts)):
            self.fail(f"write it like {self._example}, not {value!r}.", param, ctx)
        return tuple(map(int, parts))


class Share(click.FloatRange):
    """From 0 to 1. click's own range lets NaN through."""

    def __init__(self) -> None:
        super().__init__(0, 1)

    def convert(self, value: Any, param: Any, ctx: Any) -> float:
        share: float = super().convert(value, param, ctx)
        if math.isnan(share):
            self.fail("give a number from 0 to 1.", param, ctx)
        return share


def _limit_memory(_: click.Context, __: click.Parameter, size: str | None) -> None:
    if size is not None:
        from wordweft.core.memory import limit_memory

        limit_memory(size)


project = click.argument("project", type=PATH)
inputs = click.argument("inputs", nargs=-1, required=True, type=PATH, metavar="INPUT...")
general = together(
    click.option(
        "--threads",
        type=click.IntRange(1, 256),
        metavar="N",
        help="Default: all usable cores. No result depends on it.",
    ),
    click.option(
        "--seed",
        type=click.IntRange(0, 2**32 - 1),
        metavar="N",
        help="For clustering, and for a sample to send. Default 0.",
    ),
    click.option(
        "--memory",
        metavar="SIZE",
        expose_value=False,
        callback=_limit_memory,
        help="Plan to stay within this much, such as 4G. Default: what is free.",
    ),
    flag("--quiet", "-q", help="No progress or remarks. Notices still show."),
)
splitting = together(
    flag("--tokenised", "--tokenized", help="The text is split already, at spaces and tabs."),
    flag("--keep-case", help="Treat The and the as two words."),
    click.option(
        "--word-characters", metavar="CHARS", help='Count these as letters, such as "\'-=".'
    ),
    click.option(
        "--languages", metavar="CODES", help="Such as en,fr: whose rules split each side's words."
    ),
    flag("--split-characters", help="Make each Chinese character a token."),
    flag("--icu-chinese", help="Cut Chinese words as version 0.1.0 did."),
    path("--word-list", help="A word or a term on each line, each of which is one token."),
    flag("--lemmas", help="Align the lemmas of CoNLL-U or FLEx, and still show the forms."),
    flag("--morphemes", help="Align the morphemes of a glossed text, not its words."),
)
running_text = together(
    flag("--sentence-per-line", help="The files are running text, split into sentences already."),
    flag("--pair-anyway", help="Pair texts that do not seem to be translations of each other."),
    click.option(
        "--encoder",
        metavar="labse|FOLDER",
        help="Add a pretrained encoder's evidence to links and sentence pairs: slower, and more "
        "accurate for widely written languages. labse is downloaded once (1.9 GB).",
    ),
)
choosing = together(
    click.option("--source", metavar="X", help="The source language, column or tier."),
    click.option("--target", metavar="X", help="The target language, column or tier."),
    click.option("--morpheme-tier", metavar="X", help="The tier of morphemes, or none."),
    click.option("--gloss-tier", metavar="X", help="The tier of glosses, or none."),
    click.option("--sheet", metavar="X", help="The sheet of a workbook (name or number)."),
    click.option("--encoding", metavar="NAME", help="Such as utf-8; or one a file: utf-8,cp1252."),
    choice("--format", FORMATS, "Default: told from the files."),
    flag("--swap", help="Exchange source and target."),
)
reading = together(
    flag("--documents", help="The files are running text: split and pair their sentences first."),
    running_text,
    choosing,
    splitting,
    click.option("--ids", metavar="FILE", help="A label for each pair, a line each."),
)
symmetrising = together(
    click.option(
        "--symmetrise",
        "--symmetrize",
        type=click.Choice(list(SYMMETRISATIONS), case_sensitive=False),
        help="How the two directions become links. Default: the model's own.",
    ),
    click.option(
        "--threshold",
        type=Share(),
        metavar="P",
        help="Of posterior: higher gives fewer, safer links. Default 0.5.",
    ),
)
aligning = together(
    choice("--model", MODELS, "Default weft."),
    click.option(
        "--schedule",
        type=Numbers(",", "5,5,5"),
        metavar="N,N,...",
        help="Iterations of each stage of the model.",
    ),
    flag("--plain-em", help="Train a textbook model with no smoothing."),
    click.option(
        "--max-length",
        type=click.IntRange(1, LONGEST_PAIR),
        metavar="N",
        help="A pair with more tokens a side gets no links. Default 1,000.",
    ),
    click.option(
        "--train-pairs",
        type=click.IntRange(1),
        metavar="N",
        help="Train on N pairs, spread evenly, and align the rest. Default: as many as fit.",
    ),
    path("--dictionary", help="Two columns of translations, taken as a hint."),
    click.option(
        "--encoder-budget",
        type=click.IntRange(1),
        metavar="N",
        help="Encode only the N pairs that are most in doubt. Default: all.",
    ),
    path("--using", metavar="PROJECT", help="Align by that project's model, without training."),
    symmetrising,
)
links = path("--links", help="Use these links (Pharaoh, A3 or WPT) and do not align.")
cluster_tuning = together(
    click.option(
        "--effort", type=float, metavar="X", help="Of annealed: 2 takes twice as long. Default 1."
    ),
    flag("--pure", help="Of annealed: aim at perplexity alone, and ignore how words are spelt."),
    choice("--flat-start", FLAT_STARTS, "Where the flat method starts. Default random."),
    click.option(
        "--min-count",
        type=int,
        metavar="N",
        help="Rarer words do not shape the classes. Default 1.",
    ),
    flag(
        "--target-bigrams", help="Group target words by their neighbours too, as the default does."
    ),
    flag("--monolingual", help="Cluster each side alone, with no links, as mkcls does."),
    click.option(
        "--held-out",
        type=float,
        metavar="SHARE",
        help="The share of pairs kept for scoring. Default 0.1.",
    ),
    path("--test", multiple=True, help="Score on this corpus instead; twice for two files."),
    path("--test-links", help="The links of the test corpus. Default: by the same model."),
)
clustering = together(
    click.option(
        "--classes",
        type=Numbers(":", "100 or 100:80", most=2),
        metavar="K|KE:KF",
        help="Default 100, or fewer for a small vocabulary.",
    ),
    choice("--method", METHODS, "Default annealed."),
    cluster_tuning,
    path(
        "--source-classes",
        "source_start",
        help="Start from these classes (mkcls, ClusterCat or Brown).",
    ),
    path("--target-classes", "target_start", help="The same for the target side."),
    flag("--as-given", help="Only score those classes, and leave them as they are."),
)
language_tags = together(
    click.option(
        "--source-language",
        metavar="CODE",
        help="For TMX, TBX and LIFT, such as en. Default: the corpus's.",
    ),
    click.option(
        "--target-language", metavar="CODE", help="The same for the target, such as zh-CN."
    ),
)
chosen_run = click.option(
    "--run",
    metavar="NAME",
    help="A project's run, by name or number. Default: the one last on view.",
)
where = click.option(
    "--where",
    multiple=True,
    metavar="FIELD=VALUE",
    help="Only a sub-corpus: document=NAME, any metadata, or an id's beginning ('MRK 1'). "
    "It can be repeated, and != leaves a value out.",
)
save = path("--save", metavar="PROJECT", help="Keep the result as a project.")
