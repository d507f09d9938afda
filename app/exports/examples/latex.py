"""A LaTeX document of examples for the expex package, which wraps any number of tiers."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Final

from wordweft.app.views.pairs.interlinear import Example, Run, Runs
from wordweft.core.tables.latex import SCRIPTS, escape, fonts_for

LONG: Final = 60  # words: beyond these, a page may break within an example
PREAMBLE: Final = "\\documentclass{article}\n\\usepackage[a4paper,margin=2.5cm]{geometry}\n"
EXPEX: Final = "\\usepackage{expex}\n\\lingset{glhangstyle=none,aboveglftskip=.3ex}\n"
# Within a right-to-left example, Latin letters must find their way back to the main font.
MAIN_FONT: Final = "\\babelprovide[onchar=ids fonts]{english}\n"
_WORD: Final = re.compile(r"[^\W_][\w.-]*")


def document(examples: Sequence[Example]) -> str:
    body = "\n".join(map(_example, examples))
    fonts = fonts_for(set(body)) + MAIN_FONT * ("\\selectlanguage" in body)
    return f"{PREAMBLE}{fonts}{EXPEX}\\begin{{document}}\n\n{body}\n\\end{{document}}\n"


def _example(example: Example) -> str:
    free = _directed(_text(example.translation), example.translation_leftward)
    free = f"{free} {_text(example.citation)}".strip()
    if not example.tiers:
        return f"\\ex {{}}{free}\n\\xe\n"
    words = example.tiers[0]
    upright = "[everygla=]" * (words.cells[0][0].kind != "italic")
    lines = [f"\\begingl{'[glbreaking]' * (len(words.cells) > LONG)}"]
    for tier in example.tiers:
        command = f"\\gla{upright}" if tier is words else "\\glb"
        lines.append(f"{command} {' '.join(_cell(c, tier.leftward) for c in tier.cells)} //")
    lines += [f"\\glft {free} //"] * bool(free) + ["\\endgl"]
    gloss = "\n".join(lines)
    if words.leftward and (language := _leftward_language(gloss)):
        return f"{{\\selectlanguage{{{language}}}\n\\ex\n{gloss}\n\\xe}}\n"
    return f"\\ex\n{gloss}\n\\xe\n"


def _cell(runs: Runs, leftward: bool) -> str:
    """In a box, unless it is a plain word: expex reads spaces, +, @ and brackets as commands."""
    text = "".join(map(_run, runs))
    if not text or _WORD.fullmatch(text):
        return text or "{}"
    return f"\\mbox{{{_directed(text, leftward)}}}"


def _run(run: Run) -> str:
    if run.kind == "small capitals":
        return f"\\textsc{{{_text(run.text.lower())}}}"
    return f"\\textsubscript{{{run.text}}}" if run.kind == "subscript" else _text(run.text)


def _text(text: str) -> str:
    """Two slashes would end the tier, and ! or ? with an opening quote is a ligature."""
    return re.sub("/(?=/)|[!?](?=‘)", r"\g<0>{}", escape(text))


def _directed(text: str, leftward: bool) -> str:
    language = leftward and _leftward_language(text)
    return f"\\foreignlanguage{{{language}}}{{{text}}}" if language else text


def _leftward_language(text: str) -> str:
    scripts = (unicodedata.name(letter, "").partition(" ")[0] for letter in text)
    return next((SCRIPTS[script][0] for script in scripts if script in ("ARABIC", "HEBREW")), "")
