"""From a file to its paragraphs: the one way in for running text."""

from typing import NamedTuple

from wordweft.core.formats.files.input import InputFile
from wordweft.core.messages import Notice
from wordweft.core.sentences.bitext import Paragraph
from wordweft.core.work import Work


class Prose(NamedTuple):
    paragraphs: list[Paragraph]
    notices: tuple[Notice, ...] = ()  # what was left out or assumed
    language: str = ""  # a code, if the file says
    encoding: str = ""  # of a text file


def kind_of(file: InputFile) -> str | None:
    """Its format, if it can only be running text: docx, odt, pdf, html or subtitles."""
    return None


def read_prose(file: InputFile) -> Work[Prose]:
    """Plain text, unless `kind_of` tells otherwise."""
    lines: list[str] = []
    for block in file.blocks():
        lines += block.split("\n")
        yield file.progress
    return Prose([Paragraph(line.strip()) for line in lines if line.strip()], (), "", file.encoding)
