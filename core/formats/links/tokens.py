"""Lines of tokens, as every file of links has them beside it or in it."""

from collections.abc import Iterable, Iterator

from wordweft.core.corpus.corpus import Side
from wordweft.core.corpus.vocabulary import Speller
from wordweft.core.ragged import shards

TOKENS_PER_CHUNK = 200_000


def token_lines(side: Side, spans: Iterable[tuple[int, int]] | None = None) -> Iterator[bytes]:
    """Each row's tokens, as typed, with a space between them: a chunk for each span of rows."""
    speller = Speller(side.forms)
    for start, stop in shards(side.lengths + 1, TOKENS_PER_CHUNK) if spans is None else spans:
        ids = side.form_ids[side.offsets[start] : side.offsets[stop]]
        yield speller.lines(ids, side.lengths[start:stop])
