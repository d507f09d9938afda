"""Splitting paragraphs into sentences."""

import re
from collections.abc import Sequence

from wordweft.core.corpus.annotations import HEADING, PARAGRAPH, SENTENCE
from wordweft.core.sentences.bitext import Paragraph, Sentence
from wordweft.core.work import Progress, Work


def split(paragraphs: Sequence[Paragraph], language: str = "") -> Work[list[Sentence]]:
    yield Progress("Splitting into sentences", 0)
    return [
        Sentence(text, SENTENCE if n else HEADING if each.is_heading else PARAGRAPH)
        for each in paragraphs
        for n, text in enumerate(re.split(r"(?<=[.!?]) +", each.text))
    ]
