"""Splitting paragraphs into sentences, in any script.

Pairing can join sentences but never cut one, so where the text leaves a doubt, it is split.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from wordweft.core.corpus.annotations import HEADING, PARAGRAPH, SENTENCE, Opening
from wordweft.core.sentences import thai
from wordweft.core.sentences.bitext import Paragraph, Sentence
from wordweft.core.sentences.stops import Stop, StopFinder
from wordweft.core.sentences.usage import NUMBER, Usage, is_after_article, is_lower
from wordweft.core.work import Progress, Work

_STAGE = "Splitting into sentences"
_PARAGRAPHS_PER_REPORT = 500
_FEWEST_THAI_STOPS = 1 / 400  # of the characters, where sentences are punctuated after all

_ITEM_NUMBER = re.compile(r"\W{0,3}(?:(?:\d{1,3}\.)*\d{1,3}|[IVXLivx]{1,6}|[A-Za-z]) ?")
_CHINESE_OR_JAPANESE = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
# After a quotation, a Japanese or Korean sentence goes on so.
_QUOTING = re.compile(" ?(?:と(?!ころ|き|ても|にかく|はいえ)|って|라고|하고|하며)")
_KHMER_ETC = "។ល។"
_LETTER = re.compile(r"[^\W_]")


def split(paragraphs: Sequence[Paragraph], language: str = "") -> Work[list[Sentence]]:
    """Each sentence is a stretch of its paragraph. Only the space between sentences is dropped."""
    texts = [each.text for each in paragraphs]
    whole = "\n".join(texts)
    finder, stops = StopFinder(whole), list[list[Stop]]()
    for number, text in enumerate(texts):
        if number % _PARAGRAPHS_PER_REPORT == 0:
            yield Progress(_STAGE, 0.5 * number / len(texts))
        stops.append(list(finder.stops(text)))
    every = [stop for own in stops for stop in own]
    usage, by_spaces = Usage(texts, every, language), _is_parted_by_spaces(whole, every)
    sentences = []
    for number, (paragraph, own) in enumerate(zip(paragraphs, stops, strict=True)):
        if number % _PARAGRAPHS_PER_REPORT == 0:
            yield Progress(_STAGE, 0.5 + 0.5 * number / len(texts))
        text = paragraph.text
        first: Opening = HEADING if paragraph.is_heading else PARAGRAPH
        ends = {*_ends(text, own, usage), *(thai.ends_in(text) if by_spaces else ())}
        parts = (text[start:stop].strip() for start, stop in pairwise([0, *sorted(ends), None]))
        sentences += [
            Sentence(part, SENTENCE if n else first) for n, part in enumerate(filter(None, parts))
        ]
    return sentences


def _is_parted_by_spaces(text: str, stops: Sequence[Stop]) -> bool:
    if not thai.SCRIPT.search(text):
        return False
    letters = len(thai.SCRIPT.findall(text))
    ends = sum(s.mark == "." and len(s.word) > 8 and "." not in s.word for s in stops)
    return 3 * letters > len(text) and ends < _FEWEST_THAI_STOPS * letters


def _ends(text: str, stops: Sequence[Stop], usage: Usage) -> Iterator[int]:
    start = 0
    for stop in stops:
        if not stop.following or not _LETTER.search(text, max(start, stop.start - 40), stop.start):
            continue
        if stop.mark == "." and _ITEM_NUMBER.fullmatch(text, start, stop.start):
            continue
        if _is_end(text, stop, usage):
            yield (start := stop.end)


def _is_end(text: str, stop: Stop, usage: Usage) -> bool:
    mark, following = stop.mark, stop.following
    is_closed = stop.end > stop.start + len(mark)
    if not following[0].isalnum() and following[0] != "_":
        return False
    if is_closed and _QUOTING.match(text, stop.end):
        return False
    if mark[-1] == "…" or (mark.endswith((". .", "..")) and mark[0] == "."):
        if not stop.is_spaced or _CHINESE_OR_JAPANESE.match(following):
            opens = text[stop.end : stop.end + 2].lstrip().startswith(("“", "「"))
            return is_closed or opens or usage.opens_sentences(following)
        return not is_lower(following)
    if not mark.isascii():
        is_decimal = mark == "．" and (stop.word[-1:].isascii() or stop.word[-1:].isdigit())
        return not is_decimal and _KHMER_ETC not in text[max(stop.start - 2, 0) : stop.start + 3]
    if not stop.is_spaced:
        if mark == ".":
            return bool(_CHINESE_OR_JAPANESE.match(stop.word[-1:])) and not following.isascii()
        return bool(_CHINESE_OR_JAPANESE.search(stop.word[-1:] + following[0]))
    if is_lower(following) and (usage.has_capitals or is_closed):
        return False
    if mark == "." and not is_closed and _is_shortened(stop, usage):
        return usage.opens_sentences(following)
    return True


def _is_shortened(stop: Stop, usage: Usage) -> bool:
    """Whether the period belongs to its word: an abbreviation, an initial or an ordinal."""
    word, previous = stop.word, stop.previous
    if NUMBER.fullmatch(word):
        is_date = stop.following[0].isdigit() and "." in (stop.following[-1], previous[-1:])
        is_large = word.isdecimal() and int(word) > 99
        return is_date or is_after_article(stop) or (usage.has_ordinals and not is_large)
    if word == "I" or (len(word) == 1 and not word.isupper() and usage.stands_alone(word)):
        return not is_lower(previous) or previous.endswith(".")  # "So do I." but "Frederick I."
    return usage.is_abbreviation(word)
