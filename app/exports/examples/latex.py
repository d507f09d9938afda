"""A LaTeX document of examples for the expex package, which wraps any number of tiers."""

import re
from collections.abc import Sequence
from typing import Final

from wordweft.app.views.pairs.interlinear import Example, Run, plain_text
from wordweft.core.tables.latex import escape, fonts_for

LONG: Final = 60  # words: beyond these, a page may break within an example
PREAMBLE: Final = r"""% Interlinear examples by Wordweft
\documentclass{article}
\usepackage[a4paper,margin=2.5cm]{geometry}
"""
EXPEX: Final = r"""\usepackage{expex}
\lingset{glhangstyle=none,glrightskip=0pt plus 1fil,glspace=.9em,extraglskip=.8ex,aboveglftskip=0pt}
"""
# A language for the direction alone. It keeps the main font, as Arabic and Hebrew fonts lack
# punctuation; their letters find their own fonts as anywhere else.
LEFTWARD: Final = r"""\babelprovide[script=Hebrew]{righttoleft}
\babelfont[righttoleft]{rm}[Renderer=HarfBuzz]{Noto Serif}
"""
COMMANDS: Final = {"small capitals": "textsc", "subscript": "textsubscript"}
_WORD: Final = re.compile(r"[^\W_][\w.-]*")
_RIGHTWARD: Final = r"(?:\d|[^\W\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc][\u0300-\u036f]*)"
_RIGHTWARD_STRETCH: Final = re.compile(rf"({_RIGHTWARD}(?:[.,:/@'’-]*(?:(?<!\d) )?{_RIGHTWARD})*)")


def document(examples: Sequence[Example]) -> str:
    body = "\n".join(map(_example, examples))
    fonts = fonts_for(set(plain_text(examples)))
    fonts += LEFTWARD * ("language{righttoleft}" in body)
    return f"{PREAMBLE}{fonts}{EXPEX}\\begin{{document}}\n\n{body}\n\\end{{document}}\n"


def _example(example: Example) -> str:
    leftward = bool(example.tiers) and example.tiers[0].leftward
    free = _set([Run(example.translation)], example.translation_leftward, leftward)
    free = f"{free} {_set([Run(example.citation)], False, leftward)}".strip()
    if not example.tiers:
        return f"\\ex {{}}{free}\n\\xe\n"
    words = example.tiers[0]
    upright = "[everygla=]" * (words.cells[0][0].kind != "italic")
    lines = ["\\ex", f"\\begingl{'[glbreaking]' * (len(words.cells) > LONG)}"]
    for tier in example.tiers:
        command = f"\\gla{upright}" if tier is words else "\\glb"
        cells = (_set(cell, tier.leftward, leftward) for cell in tier.cells)
        lines.append(f"{command} {' '.join(map(_item, cells))} //")
    whole = "\n".join([*lines, *[f"\\glft {free} //"] * bool(free), "\\endgl", "\\xe"])
    return f"{{\\selectlanguage{{righttoleft}}\n{whole}}}\n" if leftward else f"{whole}\n"


def _item(markup: str) -> str:
    """In a box, unless it is a plain word: expex reads spaces, +, @ and brackets as commands."""
    if not markup:
        return "{}"
    return markup if _WORD.fullmatch(markup) else f"\\mbox{{{markup}}}"


def _set(runs: Sequence[Run], leftward: bool, within_leftward: bool) -> str:
    markup = "".join(_run(run, leftward) for run in runs)
    return _directed(markup, leftward) if markup and leftward != within_leftward else markup


def _run(run: Run, leftward: bool) -> str:
    """Numbers and Latin words in right-to-left text are marked, or babel may reverse them."""
    text = run.text.lower() if run.kind == "small capitals" else run.text
    parts = map(_text, _RIGHTWARD_STRETCH.split(text) if leftward else [text])
    markup = "".join(_directed(part, False) if n % 2 else part for n, part in enumerate(parts))
    return f"\\{COMMANDS[run.kind]}{{{markup}}}" if run.kind in COMMANDS else markup


def _text(text: str) -> str:
    """Two slashes would end the tier, and LuaTeX makes ligatures even across empty braces."""
    return re.sub(r"/(?=/)|[!?](?=‘)|[-,](?=\{\})", r"\g<0>\\mbox{}", escape(text))


def _directed(markup: str, leftward: bool) -> str:
    return f"\\foreignlanguage{{{'righttoleft' if leftward else 'english'}}}{{{markup}}}"
