"""What using the encoder will take, to be said beforehand: a download, and time."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, NamedTuple

from wordweft.core.align.settings import AlignSettings
from wordweft.core.encoder import models
from wordweft.core.encoder.download import bytes_to_fetch, download
from wordweft.core.memory import size_in_words
from wordweft.core.messages import counted
from wordweft.core.work import Work, usable_cores

if TYPE_CHECKING:
    from wordweft.app.project.project import Project

LETTERS_A_SECOND: Final = 12_000  # for each core; see docs/encoder.md
TOLERABLE_SECONDS: Final = 120


class Forecast(NamedTuple):
    pairs: int  # that are still to be encoded
    seconds: float
    encoded: int  # already
    memory: int  # in bytes, beyond the aligner's

    @property
    def is_long(self) -> bool:
        return self.seconds > TOLERABLE_SECONDS

    @property
    def quick_budget(self) -> int:
        """A round number of pairs that would take a tolerable time."""
        pairs = self.encoded + self.pairs * TOLERABLE_SECONDS / max(self.seconds, 1)
        return max(int(float(f"{pairs:.1g}")), 1)

    def advice(self, setting: str) -> str:
        return (
            f"{self} To be done sooner, give {setting}{self.quick_budget}: the pairs that are most "
            "in doubt are encoded, and the rest gain through the counts."
        )

    def __str__(self) -> str:
        if not self.pairs:
            return "No pair needs encoding again."
        return f"Encoding {counted(self.pairs, 'pair')} will take {_roughly(self.seconds)}."


def _roughly(seconds: float) -> str:
    if seconds < 60:
        return "under a minute"
    amount, unit = (seconds / 60, "minute") if seconds < 6000 else (seconds / 3600, "hour")
    return f"about {counted(round(amount), unit)}"


def forecast(project: "Project", settings: AlignSettings, threads: int | None = None) -> Forecast:
    from wordweft.core.align import encoding
    from wordweft.core.align.aligner import usable_pairs
    from wordweft.core.encoder.network import usable_threads

    corpus, settings = project.corpus, settings.completed()
    usable, _ = usable_pairs(corpus, settings, project.excluded_rows())
    evidence = encoding.evidence_of(settings.encoder or "", project.evidence)
    lacking, total = encoding.unencoded(corpus, usable, evidence), int(usable.sum())
    pairs = encoding.affordable(settings, len(lacking), total)
    letters = int(encoding.letters_in(corpus)[lacking].sum()) * pairs / max(len(lacking), 1)
    cores = min(usable_threads(threads), usable_cores())
    return Forecast(
        pairs,
        letters / LETTERS_A_SECOND / cores,
        total - len(lacking),
        encoding.memory_to_encode(pairs),
    )


def obtain(encoder: str | None, say: Callable[[str], object] | None) -> Work[str | None]:
    """The name that a project keeps. With `say`, one that is not here is told of and downloaded."""
    if not (encoder := models.spelled_out(encoder)):
        return None
    name = yield from models.named(encoder)
    if say and name in models.PUBLISHED and not models.find(name):
        say(download_terms(name))
        yield from download(models.PUBLISHED[name])
    return name


def download_terms(name: str) -> str:
    models.require_libraries()
    model = models.PUBLISHED[name]
    left = bytes_to_fetch(model)
    rest = f", of which {size_in_words(left)} is still to come" if left < model.size else ""
    return (
        f"{model.title} is downloaded once, from Hugging Face to {model.folder.parent}. It is "
        f"{size_in_words(model.size)}{rest}. Your text never leaves this computer."
    )
