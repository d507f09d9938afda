"""Why this alignment: the model's factors for a pair's links, beside those for its own."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from wordweft.app.project.project import Project
from wordweft.core.align.model import Explanation, Factor, Model, guided
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import FORWARD, REVERSE, Link, swapped_cells
from wordweft.core.messages import InputError


class FactorLine(NamedTuple):
    factor: Factor
    change: str = ""  # "new", "gone", "was 0.25", or nothing if the model's own links have it


@dataclass(frozen=True)
class Account:
    lines: tuple[FactorLine, ...]  # changed factors first
    summary: str
    note: str


def explain_pair(project: Project, row: int, reverse: bool) -> Account:
    run = project.require_run()
    if run.model is None:
        raise InputError("Another tool made these links, so there is no model to explain them.")
    pair, own, links = project.text.pair(row), project.model_links_in(row), _links(project, row)
    if not pair.two_sided[0] or math.isnan(project.own_links.pair_scores[row]):
        raise InputError("The model left this pair out, so it has nothing to say of it.")
    model = guided(run.model, run.evidence, pair.swapped() if run.links.turned else pair)
    explain = partial(_turned, model) if run.links.turned else model.explain
    before = explain(pair, own, reverse)
    if links == own:
        return Account(tuple(map(FactorLine, before.factors)), _product(before), before.note)
    now = explain(pair, links, reverse)
    summary = f"{_product(now)} {_comparison(now, before)}".strip()
    return Account(_compared(now.factors, before.factors), summary, now.note)


def scientific(log_value: float) -> str:
    """From a natural logarithm, since a long pair's probability is too small for a float."""
    exponent = math.floor(log_value / math.log(10))
    if -4 < exponent < 5:
        return f"{float(f'{math.exp(log_value):.3g}'):,g}"
    digits, carried = f"{math.exp(log_value - exponent * math.log(10)):.2e}".split("e")
    raised = str(exponent + int(carried)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{digits} × 10{raised}"


def _turned(model: Model, pair: Corpus, links: Sequence[Link], reverse: bool) -> Explanation:
    """By a model that was trained before the sides were swapped."""
    found = model.explain(pair.swapped(), swapped_cells(links), not reverse)
    factors = (replace(f, link=f.link and (f.link[1], f.link[0])) for f in found.factors)
    return replace(found, factors=tuple(factors))


def _links(project: Project, row: int) -> list[Link]:
    """Where a direction allows a word only one link, a link that the user added comes first."""
    own = {link[:2]: link for link in project.model_links_in(row)}
    added = (1.0, FORWARD | REVERSE)
    return [own.get(link[:2], Link(*link[:2], *added)) for link in project.links_in(row)]


def _compared(now: Sequence[Factor], before: Sequence[Factor]) -> tuple[FactorLine, ...]:
    earlier = defaultdict(list)
    for factor in before:
        earlier[factor.label, factor.link].append(factor)
    lines = []
    for factor in now:
        if same := earlier[factor.label, factor.link]:
            was = same.pop(0).value
            lines.append(
                FactorLine(factor, "" if math.isclose(was, factor.value) else f"was {was:.3g}")
            )
        else:
            lines.append(FactorLine(factor, "new"))
    lines += [FactorLine(factor, "gone") for factors in earlier.values() for factor in factors]
    return tuple(sorted(lines, key=lambda line: not line.change))


def _product(explanation: Explanation) -> str:
    if explanation.log_probability is None:
        return ""
    return f"Product: {scientific(explanation.log_probability)}."


def _comparison(now: Explanation, before: Explanation) -> str:
    if now.log_probability is None or before.log_probability is None:
        return ""
    gain = now.log_probability - before.log_probability
    if abs(gain) < 1e-9:
        return "Your links are as probable as the model's own."
    times = f"{scientific(abs(gain))} times {'more' if gain > 0 else 'less'} probable"
    return f"Your links are {times} than the model's own ({scientific(before.log_probability)})."
