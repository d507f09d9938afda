"""The tiers of an ELAN file, with a stretch of time for every annotation, symbolic or not."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from wordweft.core.formats.corpora.markup import elements
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.interlinear.tiers import role_of
from wordweft.core.messages import InputError
from wordweft.core.work import Work

_SPEAKER = re.compile(r"^(?:[A-Z]|SP?\d+)[_ -]|[_ -](?:[A-Z]|SP?\d+)$")


class Annotation(NamedTuple):
    start: float  # milliseconds
    stop: float
    value: str

    @property
    def middle(self) -> float:
        return (self.start + self.stop) / 2


@dataclass(eq=False)
class Track:
    """One speaker's tier."""

    id: str
    name: str  # without the speaker's mark, so the same for all speakers
    mark: str
    participant: str
    kind: str  # its linguistic type
    parent: "Track | None" = None
    annotations: list[Annotation] = field(default_factory=list)  # in order of time

    @property
    def line(self) -> list["Track"]:
        """Itself, and those above it."""
        found = [self]
        while parent := found[-1].parent:
            found.append(parent)
        return found

    def is_anothers(self, other: "Track") -> bool:
        return len({self.participant, other.participant} - {""}) > 1

    def within(self, start: float, stop: float) -> list[Annotation]:
        first, last = (bisect_left(self.annotations, t, key=_middle) for t in (start, stop))
        return self.annotations[first:last]

    def around(self, time: float) -> Annotation | None:
        at = bisect_left(self.annotations, time, key=lambda each: each.stop)
        return next((each for each in self.annotations[at : at + 1] if each.start <= time), None)


def read_tracks(file: InputFile) -> Work[list[Track]]:
    times, tiers = dict[str, float](), dict[str, Element]()
    for element in elements(file.uncut(), ("annotation_document",), {"time_slot", "tier"}):
        if element is None:
            yield file.progress
        elif element.tag == "tier":
            tiers[element.get("TIER_ID", "")] = element
        elif (time := element.get("TIME_VALUE", "")).isdecimal() and not time[12:]:
            times[element.get("TIME_SLOT_ID", "")] = int(time)
    tracks = {id: _track(id, tier, speaker) for id, tier, speaker in _with_speakers(tiers)}
    below = defaultdict(list)
    for id, tier in tiers.items():
        below[tier.get("PARENT_REF") if tier.get("PARENT_REF") in tiers else None].append(id)
    order, placed = list(below[None]), dict[str, Annotation]()
    for id in order:  # it grows, so that a tier comes after its parent
        yield file.progress
        own = _timed(tiers[id], times) | _symbolic(tiers[id], placed)
        if len(own) < len(tiers[id].findall("annotation/*")):
            raise InputError(
                f"{file.name}: annotations of the tier {id} have no time or no parent. Open the "
                "file in ELAN, mend them, and save it again."
            )
        tracks[id].annotations = sorted(own.values(), key=_middle)
        placed |= own
        order += below[id]
        for child in below[id]:
            tracks[child].parent = tracks[id]
    if circle := sorted(tiers.keys() - set(order)):
        raise InputError(
            f"{file.name}: the tier {circle[0]} hangs from tiers that hang from themselves. "
            "Mend its parent (PARENT_REF), or use a backup of the file."
        )
    return list(tracks.values())


def _middle(annotation: Annotation) -> float:
    return annotation.middle


def _with_speakers(tiers: dict[str, Element]) -> Iterator[tuple[str, Element, str]]:
    """Without participants, tiers such as Ana and Ben still show by `Ana gloss` and `Ben gloss`."""
    parents = {id: tier.get("PARENT_REF", "") for id, tier in tiers.items()}
    named = {up for id, up in parents.items() if up and up in id and not parents.get(up)}
    names = [name for name in named if not role_of(name)]
    for id, tier in tiers.items():
        own = max((name for name in names if name in id), key=len, default="") * (len(names) > 1)
        yield id, tier, own or tier.get("PARTICIPANT", "").strip()


def _track(id: str, tier: Element, participant: str) -> Track:
    """A speaker's mark stands after @, as in tx@A, or at an end of the name: A_text, text-Ana."""
    name, _, mark = id.partition("@")
    own = rf"^{re.escape(participant)}(?:[\W_]+|$)|[\W_]+{re.escape(participant)}$"
    if not mark and (found := (participant and re.search(own, id)) or _SPEAKER.search(id)):
        name, mark = id[: found.start()] + id[found.end() :], found[0].strip("_- ")
    kind = tier.get("LINGUISTIC_TYPE_REF", "")
    return Track(id, name or kind or "text", mark, participant, kind)


def _timed(tier: Element, times: dict[str, float]) -> dict[str, Annotation]:
    """Slots with no time share the stretch between those that have one. They go into `times`."""
    own = tier.findall("annotation/alignable_annotation")
    slots = [(each.get("TIME_SLOT_REF1", ""), each.get("TIME_SLOT_REF2", "")) for each in own]
    following = dict(slots)
    for first in [slot for slot in following if slot in times]:
        chain = [following.pop(first)]
        while chain[-1] not in times and chain[-1] in following:
            chain.append(following.pop(chain[-1]))
        if chain[-1] in times:
            step = (times[chain[-1]] - times[first]) / len(chain)
            times.update({slot: times[first] + n * step for n, slot in enumerate(chain[:-1], 1)})
    return {
        each.get("ANNOTATION_ID", ""): Annotation(
            times[a], max(times[b], times[a] + 0.01), _value(each)
        )
        for each, (a, b) in zip(own, slots, strict=True)
        if a in times and b in times
    }


def _symbolic(tier: Element, placed: dict[str, Annotation]) -> dict[str, Annotation]:
    """Those of one parent share its time evenly. Each names the one before it."""
    families, found = defaultdict(list), {}
    for each in tier.iterfind("annotation/ref_annotation"):
        families[each.get("ANNOTATION_REF", "")].append(each)
    for parent in families.keys() & placed.keys():
        after = {each.get("PREVIOUS_ANNOTATION"): each for each in families[parent]}
        chain, last = [], None
        while last in after:
            chain.append(after.pop(last))
            last = chain[-1].get("ANNOTATION_ID", "")
        chain = chain if len(chain) == len(families[parent]) else families[parent]
        start, stop, _ = placed[parent]
        step = (stop - start) / len(chain)
        for n, each in enumerate(chain):
            span = start + n * step, start + (n + 1) * step
            found[each.get("ANNOTATION_ID", "")] = Annotation(*span, _value(each))
    return found


def _value(annotation: Element) -> str:
    return " ".join(annotation.findtext("annotation_value", "").split())
