"""What using the encoder will take, to be said beforehand: a download, and time."""

from typing import TYPE_CHECKING, Final, NamedTuple

from wordweft.core.align.settings import AlignSettings
from wordweft.core.encoder import models
from wordweft.core.encoder.download import bytes_to_fetch, download, gigabytes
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
    is_optional: bool  # the project has evidence, so it can be trained with no encoder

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
        return f"Encoding {counted(self.pairs, 'pair')} will take {duration(self.seconds)}."


def duration(seconds: float) -> str:
    if seconds < 60:
        return "under a minute"
    amount, unit = (seconds / 60, "minute") if seconds < 6000 else (seconds / 3600, "hour")
    return f"about {counted(round(amount), unit)}"


def forecast(project: "Project", settings: AlignSettings, threads: int | None = None) -> Forecast:
    from wordweft.core.align import encoding
    from wordweft.core.align.aligner import usable_pairs

    corpus, settings = project.corpus, settings.completed()
    usable, _ = usable_pairs(corpus, settings, project.excluded_rows())
    evidence = encoding.latest(settings.encoder or "", project.evidence)
    lacking, total = encoding.unencoded(corpus, usable, evidence), int(usable.sum())
    pairs = encoding.affordable(settings, len(lacking), total)
    letters = encoding.letters_in(corpus)[lacking].sum() * pairs / max(len(lacking), 1)
    cores = min(threads or usable_cores(), usable_cores(), encoding.MOST_THREADS)
    return Forecast(pairs, letters / LETTERS_A_SECOND / cores, total - len(lacking), bool(evidence))


def download_needed(encoder: str | None) -> str:
    """What would be fetched, in a sentence; or nothing. A folder that will not do is refused."""
    if not (encoder := models.spelled_out(encoder)):
        return ""
    models.require_libraries()
    if encoder not in models.PUBLISHED or models.find(encoder):
        models.require(encoder)
        return ""
    model = models.PUBLISHED[encoder]
    left = bytes_to_fetch(model)
    rest = f", of which {gigabytes(left)} is still to come" if left < model.size else ""
    return (
        f"{model.title} is downloaded once, from Hugging Face to {model.folder.parent}. It is "
        f"{gigabytes(model.size)}{rest}. Your text never leaves this computer."
    )


def fetch(encoder: str) -> Work[None]:
    """Only for a user who has asked for it, and been told `download_needed`."""
    return download(models.PUBLISHED[encoder.lower()])
