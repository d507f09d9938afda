"""PDF with a text layer."""

import re
import threading
import zlib
from base64 import a85decode
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import pairwise

from pypdfium2 import PdfDocument, PdfiumError, PdfPage
from pypdfium2 import raw as pdfium

from wordweft.core.formats.files import limits
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.prose import layout
from wordweft.core.formats.prose.draft import ASIDE, Draft
from wordweft.core.formats.prose.glyphs import INDIC, MUCH, UNKNOWN, Glyphs, glyphs_of
from wordweft.core.formats.prose.layout import Line
from wordweft.core.formats.prose.margins import without_footnotes, without_running_lines
from wordweft.core.formats.prose.pdf_lines import lines_of
from wordweft.core.memory import require_memory
from wordweft.core.messages import InputError, Notice, counted, listed
from wordweft.core.work import Progress, Work

_PDFIUM = threading.RLock()  # it is not thread-safe, even between documents
_STREAM = re.compile(rb">>\s{0,9}stream\r?\n")
_IMAGE = re.compile(rb"/Subtype\s*/Image")
_PIECE = 1 << 12  # may grow a thousand times
_NO_LETTER = re.compile(f"[{UNKNOWN}\ue000-\uf8ff]")
_STAMP = 100  # characters that a scanned page may bear, such as a library's
_OCR = "Run it through text recognition (OCR) first, or find a copy whose text can be copied."


def read(file: InputFile) -> Work[Draft]:
    data = file.whole()
    if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-4096:]:
        raise InputError(f"{file.name} is a damaged or unfinished PDF. Get a new copy.")
    packed = file.size or len(data)  # a pipe has no size
    unpacked = 0
    for size in _unpacked_sizes(data):
        limits.check_expansion(file.name, packed, unpacked := unpacked + size)
    require_memory(unpacked, f"Reading {file.name}", "Use a part of the file.")

    draft, characters = Draft(), 0
    pages, heights, scanned, garbled = list[list[Line]](), list[float](), list[int](), list[int]()
    with closing(_pages(file.name, data)) as found:
        for number, (glyphs, is_picture, count) in enumerate(found):
            text = "".join(run.text for run in glyphs.runs)
            limits.check_expansion(file.name, packed, characters := characters + len(text))
            lost = scanned if is_picture else garbled if _is_garbled(text, glyphs) else None
            if lost is not None:
                lost.append(number)
            pages.append(lines_of(glyphs.runs, glyphs.is_vertical) if lost is None else [])
            heights.append(glyphs.height or 1)
            draft.left_out[ASIDE] += glyphs.askew
            yield Progress("Reading", number / count)
    draft.warnings = _losses(file.name, pages, scanned, garbled)
    pages = without_footnotes(without_running_lines(pages, draft, heights), draft, heights)
    for page, following in pairwise(pages):  # a line across the page's end is drawn on both
        if page and following and page[-1].text == following[0].text and len(page[-1].text) > 20:
            page.pop()
    draft.paragraphs = layout.paragraphs_of(pages)
    return draft


def _pages(name: str, data: bytes) -> Generator[tuple[Glyphs, bool, int], None, None]:
    """Each page's text, whether it is just a picture, and the number of pages."""
    document = None
    try:
        with _PDFIUM:
            document = PdfDocument(data)
            count = len(document)
        for number in range(count):
            with _PDFIUM, closing(document[number]) as page:
                glyphs = glyphs_of(page)
                is_bare = sum(len(run.text) for run in glyphs.runs) < _STAMP
                is_picture = is_bare and _is_picture(page)
            yield glyphs, is_picture, count
    except PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise limits.locked(name) from error
        raise InputError(f"{name} is a damaged or unfinished PDF. Get a new copy.") from error
    finally:
        if document is not None:
            with _PDFIUM:
                document.close()


def _is_picture(page: PdfPage) -> bool:
    images = (image.get_bounds() for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in images)
    return area > 0.4 * page.get_width() * page.get_height()


def _is_garbled(text: str, glyphs: Glyphs) -> bool:
    """With no map, pdfium gives a font's own codes. In old fonts those are ASCII, and right."""
    if glyphs.unmapped > MUCH * len(text):
        small = re.findall("[a-z]", text)
        vowels = sum(letter in "aeiou" for letter in small)
        return len(small) < 0.5 * len(text) or vowels < 0.28 * len(small)
    return len(_NO_LETTER.findall(text)) > MUCH * len(text)


def _losses(
    name: str, pages: list[list[Line]], scanned: list[int], garbled: list[int]
) -> list[Notice]:
    """Tell what could not be read. If that is most of the pages, refuse the file."""
    read = sum(map(bool, pages))
    if len(garbled) > read:
        raise InputError(f"{name} has fonts that do not say which letters they draw. {_OCR}")
    if len(scanned) > read > 0:
        most = f"{len(scanned):,} of its {len(pages):,} pages"
        raise InputError(f"{name} is mostly scanned: {most} are pictures with no text. {_OCR}")
    if not read:
        raise InputError(f"{name} has no text layer: it is scanned, or only pictures. {_OCR}")
    causes = (
        (scanned, "scanned or a picture, with no text"),
        (garbled, "in fonts that do not say which letters they draw"),
    )
    notices = [
        Notice(
            f"{name}: left out {counted(len(lost), 'page')} ({listed(lost)}), {cause}. "
            "Text recognition (OCR) can recover such pages."
        )
        for lost, cause in causes
        if lost
    ]
    if unknown := sum(line.text.count(UNKNOWN) for page in pages for line in page):
        told = f"{counted(unknown, 'character')} that its fonts do not name, shown as {UNKNOWN}"
        notices.append(Notice(f"{name} has {told}."))
    if sample := next((line.text for page in pages for line in page if _is_indic(line.text)), ""):
        notices.append(
            Notice(
                f"{name} is in a script whose vowel signs a PDF may lose or misplace. Compare "
                f'"{sample[:60]}" with the page, and use the original document if you have it.'
            )
        )
    return notices


def _is_indic(text: str) -> bool:
    return len(INDIC.findall(text)) > 20


def _unpacked_sizes(data: bytes) -> Iterator[int]:
    """Of its compressed streams, in pieces: pdfium would unpack each whole. It skips pictures."""
    done = 0
    while stream := _STREAM.search(data, done):
        heading = data[max(done, stream.start() - 1000) : stream.start()].rpartition(b" obj")[2]
        stop = data.find(b"endstream", stream.end())
        done = len(data) if stop < 0 else stop
        if not _IMAGE.search(heading):
            content = data[stream.end() : done]
            if b"85" in heading and content.rstrip().endswith(b"~>"):
                with suppress(ValueError):
                    content = a85decode(content.rstrip(), adobe=True)
            pieces: Iterator[bytes] = iter([content])
            for _ in range(min(heading.count(b"/Fl"), 5)):
                pieces = _inflated(pieces)
            yield from map(len, pieces)


def _inflated(pieces: Iterator[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    with suppress(zlib.error):  # it is packed otherwise, or pdfium will tell
        for piece in pieces:
            for at in range(0, len(piece), _PIECE):
                yield inflater.decompress(piece[at : at + _PIECE])
                if inflater.eof:
                    return
