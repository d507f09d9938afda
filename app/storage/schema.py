"""Project format 3: every record of the file, and the code that stands for it.

The keys are the format. To rename a class or a field in the code, change only the right-hand side
here: `key=field` says that a key is held in a field of another name. To add a key, give its field
a default, and give `if_absent` where older files meant something else. Any other change needs a new
version, and a migration beside `version_1.py`.
"""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any, NamedTuple

from wordweft.app.project.comparing import KeptComparison
from wordweft.app.project.documents import Document
from wordweft.app.project.edits import ClassEdits, Edits
from wordweft.app.project.gold import KeptGold
from wordweft.app.project.inputs import Input
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.project.runs import Run
from wordweft.app.project.team import Colleague, Parcel, Recut, Settlement, Team
from wordweft.core.encoder.evidence import Evidence
from wordweft.core.lexicon.edits import LexiconEdits
from wordweft.core.text.splitting import Regrouping
from wordweft.core.text.text import Text


@dataclass(frozen=True)
class Record:
    """A dataclass is a JSON object with these keys; a named tuple is a list in their order."""

    code: str  # module:class, imported when it is first met
    keys: str
    is_part: bool = False  # stored as a part of its own, which others refer to
    constants: str = ""  # module:name of the numbers on which a model's tables depend
    if_absent: tuple[tuple[str, Any], ...] = ()  # what an older file means by lacking a key

    @cached_property
    def fields(self) -> dict[str, str]:
        """By key."""
        return {entry.partition("=")[0]: entry.rpartition("=")[2] for entry in self.keys.split()}


RECORDS = {
    # The text
    "text": Record("core.text.text:Text", "pieces splitting next_id is_edited is_swapped"),
    "piece": Record("core.text.text:Piece", "batch start stop"),
    "batch": Record(
        "core.text.segments:Segments",
        "corpus ids documents tokenising editions metadata layers",
        is_part=True,
    ),
    "corpus": Record("core.corpus.corpus:Corpus", "source target ids"),
    "side": Record(
        "core.corpus.corpus:Side", "name forms form_ids offsets words word_of_form counts original"
    ),
    "texts": Record("core.ragged:Texts", "utf8 offsets"),
    "field": Record("core.corpus.annotations:Field", "name values"),
    "layer": Record("core.corpus.annotations:Layer", "side name values ids"),
    "splitting": Record(
        "core.text.splitting:Splitting",
        "tokenised keep_case word_characters split_characters lemmas languages regroupings "
        "icu_chinese word_list headwords morphemes",
    ),
    "word list": Record("core.words.listed:WordList", "entries", is_part=True),
    "regrouping": Record("core.text.splitting:Regrouping", "side tokens cuts"),
    "document": Record(
        "app.project.documents:Document",
        "name number files options format tokenised notices seconds encodings choices inputs "
        "departures",
    ),
    "departure": Record("core.text.departures:Departure", "ids read"),
    "read options": Record(
        "core.formats.options:ReadOptions",
        "format encoding source target sheet tokenised keep_case word_characters split_characters "
        "lemmas ids swap one_sided languages documents sentence_per_line pair_anyway icu_chinese "
        "morpheme_tier gloss_tier morphemes encoder",
    ),
    "choices": Record(
        "core.formats.options:Choices",
        "columns source target sheets sheet has_lemmas morpheme_tier gloss_tier has_morphemes",
    ),
    "input": Record("app.project.inputs:Input", "name place content"),
    "notice": Record("core.messages:Notice", "text rows needs_pairing"),
    # The user's work
    "review": Record(
        "app.project.reviews:Review",
        "corrections approved excluded note unchecked_words flags wording edition",
    ),
    "wording": Record("core.text.wording:Wording", "text tokens spans"),
    "correction": Record("app.project.reviews:Correction", "source target verdict"),
    "flag": Record("app.project.reviews:Flag", "problem source target verdict"),
    "gold": Record("app.project.gold:KeptGold", "name pairs links inputs revised"),
    "class edits": Record("app.project.edits:ClassEdits", "names placements companies merges"),
    "company": Record("app.project.edits:Company", "side number name words"),
    "merge": Record("app.project.edits:Merge", "side number into"),
    "class name": Record("app.project.edits:ClassName", "side number name"),
    "placement": Record("app.project.edits:Placement", "side word number pinned"),
    "lexicon edits": Record("core.lexicon.edits:LexiconEdits", "glossary placements languages"),
    "term": Record("core.lexicon.edits:Term", "source target status note"),
    "form placement": Record("core.lexicon.edits:FormPlacement", "side word head lemma"),
    "view": Record("app.storage.schema:View", "run_key grouping_key"),
    # Colleagues' work
    "colleague": Record("app.project.team:Colleague", "name opinions digest saved"),
    "opinion": Record("app.project.team:Opinion", "id review parcel"),
    "settlement": Record("app.project.team:Settlement", "original colleagues"),
    "recut": Record("app.project.team:Recut", "before after key"),
    "parcel": Record("app.project.team:Parcel", "key to ids next_id notes"),
    # Runs
    "run": Record(
        "app.project.runs:Run",
        "links origin guidance curve seconds groupings number name key taught inputs folding "
        "evidence",
    ),
    "run links": Record("app.project.alignments:RunLinks", "parts turned"),
    "aligned": Record(
        "app.project.alignments:Aligned", "ids editions alignment counts", is_part=True
    ),
    "batch counts": Record("app.project.alignments:BatchCounts", "basis rows pairs"),
    "pair counts": Record(
        "core.lexicon.pair_counts:PairCounts", "source target counts confidences"
    ),
    "alignment": Record(
        "core.align.alignment:Alignment",
        "settings candidates chosen pair_scores model watched_rows snapshots notices log_lifts "
        "trained_pairs",
    ),
    "align settings": Record(
        "core.align.settings:AlignSettings",
        "model schedule smoothing max_length symmetrise threshold encoder encoder_budget "
        "train_pairs",
    ),
    "links": Record("core.links.links:Links", "source target confidence flags offsets"),
    "snapshot": Record("core.align.model:Snapshot", "label candidates"),
    "guidance": Record(
        "app.project.runs:Guidance", "dictionary pinned_rows pinned excluded_rows glosses approved"
    ),
    "curve point": Record("core.work:CurvePoint", "plot curve stage step perplexity"),
    "evidence": Record("core.encoder.evidence:Evidence", "encoder metric batches trust"),
    "metric": Record("core.encoder.evidence:Metric", "centre matrix"),
    "encoded pairs": Record("core.encoder.evidence:Batch", "keys matches", is_part=True),
    "matches": Record("core.encoder.evidence:Matches", "forward reverse"),
    # Classes
    "kept clustering": Record(
        "app.project.runs:KeptClustering",
        "clustering words origin curve inherited test key basis inputs",
        is_part=True,
    ),
    "clustering": Record(
        "core.cluster.clustering:Clustering",
        "settings source target perplexity stages notices imported",
    ),
    "cluster settings": Record(
        "core.cluster.settings:ClusterSettings",
        "method source_classes target_classes flat_start effort min_count target_bigrams "
        "monolingual held_out seed pure",
        if_absent=(("pure", True),),
    ),
    "perplexities": Record(
        "core.cluster.clustering:Perplexities", "training held_out source_held_out"
    ),
    "stage time": Record("core.cluster.clustering:StageTime", "stage seconds"),
    "kept comparison": Record(
        "app.project.comparing:KeptComparison", "comparison run_key words groupings"
    ),
    "comparison": Record("core.cluster.comparison:Comparison", "methods classes cells test"),
    "cell": Record("core.cluster.comparison:Cell", "method classes clusterings tags"),
    "tag score": Record("core.cluster.tags:TagScore", "words tokens v_measure"),
    # Models, whose objects also have the key `model`: their name here
    "weft": Record(
        "core.align.weft.model:WeftModel", "parameters", constants="core.align.weft.model:CONSTANTS"
    ),
    "weft parameters": Record(
        "core.align.weft.parameters:Parameters",
        "source target links conventions=rescoring dictionary constants",
    ),
    "weft language": Record(
        "core.align.weft.parameters:Language",
        "vocabulary fertility solitude=null_odds jumps attachment arrivals",
    ),
    "weft vocabulary": Record(
        "core.align.weft.vocabulary:BackoffVocabulary", "words counts prefixes edges"
    ),
    "weft constants": Record(
        "core.align.weft.constants:Constants",
        "alpha penalty persistence cell_weights offer_weights",
    ),
    "weft counts": Record("core.align.weft.counts:LinkCounts", "rows columns weights"),
    "ibm": Record(
        "core.align.ibm.model:IbmModel",
        "stage source target forward reverse lengths",
        constants="core.align.ibm.model:CONSTANTS",
    ),
    "ibm vocabulary": Record("core.align.ibm.model:ModelVocabulary", "words"),
    "ibm tables": Record(
        "core.align.ibm.tables:Tables", "translation alignment jumps fertility distortion"
    ),
    "ibm translation": Record(
        "core.align.ibm.translation:Translation", "offsets targets entries base vocabulary totals"
    ),
    "ibm positions": Record(
        "core.align.ibm.positions:PositionTable", "is_distortion lengths matrices curve"
    ),
    "ibm lengths": Record("core.align.ibm.positions:Lengths", "l m pairs offsets"),
    "ibm fertility": Record("core.align.ibm.fertility:Fertility", "n p1"),
}


class View(NamedTuple):
    run_key: str
    grouping_key: str


# A project is these parts, by the start of their names, and the parts that they refer to. Each is
# saved on its own, so that one correction is one small write.
PARTS: dict[str, Any] = {
    "text": Text,
    "documents": tuple[Document, ...],
    "gold": KeptGold | None,
    "dictionary": tuple[tuple[tuple[str, str], ...], tuple[Input, ...]],
    "dismissed joins": tuple[Regrouping, ...],  # this and the next four are left out if empty
    "word list inputs": tuple[Input, ...],
    "lexicon": LexiconEdits,
    "glossary inputs": tuple[Input, ...],
    "evidence": tuple[Evidence, ...],
    "view": View,
    "run": Run,  # run/KEY
    "review": Review,  # review/SEGMENT ID
    "classes": ClassEdits,  # classes/KEY of a clustering
    "comparison": KeptComparison,  # only if there is one
    "colleagues": tuple[Colleague, ...],  # this and the next two are left out if empty
    "recuts": tuple[Recut, ...],
    "parcel": Parcel,
    "settlement": Settlement,  # settlement/SEGMENT ID
}


def parts_of(project: Project) -> dict[str, Any]:
    rare = {
        "dismissed joins": project.dismissed_joins,
        "word list inputs": project.word_list_inputs,
        "colleagues": project.team.colleagues,
        "recuts": project.team.recuts,
        "parcel": project.team.parcel,
        "lexicon": project.lexicon_edits,
        "glossary inputs": project.glossary_inputs,
        "evidence": project.evidence,
    }
    return {
        "text": project.text,
        "documents": project.documents,
        "gold": project.kept_gold,
        "dictionary": (project.dictionary, project.dictionary_inputs),
        **{name: part for name, part in rare.items() if part},
        "view": View(project.run_key, project.grouping_key),
        **{f"run/{run.key}": run for run in project.runs},
        **{f"review/{id}": review for id, review in project.edits.reviews.items()},
        **{f"settlement/{id}": each for id, each in project.team.settlements.items()},
        **{f"classes/{key}": edits for key, edits in project.edits.classes.items()},
        **({"comparison": project.comparison} if project.comparison else {}),
    }


def project_of(parts: dict[str, Any]) -> Project:
    reviews = {int(id): review for id, review in under("review", parts).items()}
    return Project(
        parts["text"],
        parts["documents"],
        tuple(sorted(under("run", parts).values(), key=lambda run: run.number)),
        Edits(reviews, under("classes", parts)),
        parts["gold"],
        parts["dictionary"][0],
        parts["view"].run_key,
        parts["view"].grouping_key,
        parts["dictionary"][1],
        dismissed_joins=parts.get("dismissed joins", ()),
        word_list_inputs=parts.get("word list inputs", ()),
        comparison=parts.get("comparison"),
        team=Team(
            parts.get("colleagues", ()),
            {int(id): each for id, each in under("settlement", parts).items()},
            parts.get("recuts", ()),
            parts.get("parcel"),
        ),
        lexicon_edits=parts.get("lexicon", LexiconEdits()),
        glossary_inputs=parts.get("glossary inputs", ()),
        evidence=parts.get("evidence", ()),
    )


def kind_of(name: str) -> str:
    """Of a part, by its name."""
    return name.partition("/")[0]


def under(kind: str, parts: dict[str, Any]) -> dict[str, Any]:
    start = f"{kind}/"
    return {
        name.removeprefix(start): part for name, part in parts.items() if name.startswith(start)
    }


_NAMES = {record.code: name for name, record in RECORDS.items()}


def name_of(kind: type) -> str:
    """The record that a class stands for."""
    code = f"{kind.__module__.removeprefix('wordweft.')}:{kind.__name__}"
    return _NAMES[code]


def resolved(code: str) -> Any:
    module, name = code.split(":")
    return getattr(import_module(f"wordweft.{module}"), name)
