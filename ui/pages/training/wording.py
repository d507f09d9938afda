"""Runs, curves and settings in plain words."""

from collections.abc import Sequence
from itertools import pairwise

from wordweft.app.project.project import Project
from wordweft.app.project.runs import KeptClustering, Run
from wordweft.app.views.classes.view import OUT_OF_DATE
from wordweft.app.views.sizes import Memory, link_count
from wordweft.app.views.time_left import duration
from wordweft.app.workflows.encoder import Forecast
from wordweft.core.align.registry import MODELS
from wordweft.core.align.settings import AlignSettings
from wordweft.core.encoder.models import title_of
from wordweft.core.memory import size_in_words
from wordweft.core.messages import counted
from wordweft.core.work import CurvePoint

ALIGNMENT = (
    "Perplexity is how many words the model hesitates among when it guesses a translation, "
    "so lower is better. Forward guesses target words, and reverse source words."
)
HELD_OUT = "Held-out pairs are kept back from training: they show how it does on new text."
LEFT_OUT = "Each pair is guessed from all the others, so the curves show how it does on new text."
MODEL_3 = (
    "The rise on entering Model 3 is no fault: that model also guesses the sentence's length, "
    "and wastes probability on impossible word orders. Compare within a stage."
)
CLUSTERING = "How many words the classes leave to choose among, so lower is better."
TESTED = "Trust the held-out curve: it is measured on pairs that the classes were not made from."
UNTESTED = "No pairs are held out, so this flatters the classes."
ANNEALING = "Words wander before they settle, and spelling can count too, so the curves may rise."


def is_textbook(settings: AlignSettings) -> bool:
    return MODELS[settings.model].module.startswith("ibm")


def alignment_meaning(points: Sequence[CurvePoint]) -> str:
    stages = {point.stage for point in points}
    sentences = {
        ALIGNMENT: True,
        HELD_OUT: _has_held_out(points),
        LEFT_OUT: not stages.isdisjoint(MODELS["weft"].stages),
        MODEL_3: _rises_on_entering(points, "Model 3"),
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def clustering_meaning(points: Sequence[CurvePoint]) -> str:
    sentences = {
        CLUSTERING: True,
        TESTED: _has_held_out(points),
        UNTESTED: bool(points) and not _has_held_out(points),
        ANNEALING: any(point.stage == "Annealing" for point in points),
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def next_run(
    project: Project,
    settings: AlignSettings,
    memory: Memory | None,
    encoding: Forecast | None = None,
) -> str:
    if project.is_one_sided:
        return "Run makes classes without aligning, since this text has no translation."
    reviews = project.reviews.values()
    checked = sum(review.checked and not review.excluded for review in reviews)
    excluded = sum(review.excluded for review in reviews)
    facts = []
    if checked:
        facts.append(f"learn from {counted(checked, 'checked pair')}")
    if excluded:
        facts.append(f"leave out {counted(excluded, 'excluded pair')}")
    if memory:
        facts.append(f"need about {size_in_words(memory.needed)} of memory")
    text = MODELS[settings.model].purpose
    if facts:
        text += f" The next run will {_joined(facts)}."
    if encoding:
        text += f" {encoding}"
    if memory and memory.needed > memory.free:
        text += f" Only {size_in_words(memory.free)} is free, so it will learn from a sample."
    return text


def alignment_facts(run: Run) -> str:
    links = counted(link_count(run), "link")
    facts = [f"{links} in {duration(run.seconds)}" if run.seconds else links]
    last = {point.curve: point.perplexity for point in run.curve}
    if readings := [f"{last[way]:,.1f} {way}" for way in ("forward", "reverse") if way in last]:
        facts.append(f"Perplexity {', '.join(readings)}")
    if taught := learned_from(run):
        facts.append(f"Learned from {taught}")
    return ". ".join(facts) + "."


def clustering_facts(project: Project, grouping: KeptClustering) -> str:
    if project.outdates(grouping):
        return f"{_classes_of(grouping)}. {OUT_OF_DATE}"
    clustering = grouping.clustering
    training, held_out, _ = clustering.perplexity
    unseen = "on the test corpus" if grouping.test else "held-out"
    readings = f"{training:,.1f} training" + (f", {held_out:,.1f} {unseen}" if held_out else "")
    return f"{_classes_of(grouping)} in {duration(clustering.seconds)}. Perplexity {readings}."


def learned_from(run: Run) -> str:
    told = run.guidance
    sizes = {"checked pair": len(told.taught_rows()), "dictionary pair": len(told.dictionary)}
    sizes["glossed word"] = len({word for word, _ in told.glosses})
    learned = _joined([counted(size, noun) for noun, size in sizes.items() if size])
    glossary = f" (with the forms of {counted(told.approved, 'approved rendering')})"
    return learned + glossary * bool(told.approved and told.dictionary)


def settings_of(run: Run) -> str:
    settings, told = run.settings, run.guidance
    if run.model is None:
        return run.description
    threshold = f" {settings.threshold:g}" if settings.method == "posterior" else ""
    parts = [
        f"{run.description} {'+'.join(map(str, settings.schedule))}",
        "" if settings.smoothing else "plain EM",
        settings.method + threshold,
        f"up to {settings.max_length} tokens" * (settings.max_length != AlignSettings.max_length),
        "with the glossary" if told.approved else "with a dictionary" * bool(told.dictionary),
        f"with {title_of(settings.encoder)}" if settings.encoder else "",
    ]
    return ", ".join(filter(None, parts))


def _classes_of(grouping: KeptClustering) -> str:
    settings = grouping.clustering.settings
    counts = {"source": settings.source_classes, "target": settings.target_classes}
    sizes = _joined([f"{count:,} {side}" for side, count in counts.items() if count])
    return f"{sizes} classes ({grouping.origin or settings.method})"


def _has_held_out(points: Sequence[CurvePoint]) -> bool:
    return any("held-out" in point.curve for point in points)


def _rises_on_entering(points: Sequence[CurvePoint], stage: str) -> bool:
    return any(
        before.stage != after.stage == stage
        and before.curve == after.curve
        and after.perplexity > before.perplexity
        for before, after in pairwise(sorted(points, key=lambda point: (point.curve, point.step)))
    )


def _joined(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
