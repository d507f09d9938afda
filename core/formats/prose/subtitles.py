"""SRT and WebVTT subtitles: their cues run together, since a sentence may span several."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

import pysubs2

from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.prose.draft import Draft
from wordweft.core.formats.prose.wrapping import is_finished
from wordweft.core.sentences.bitext import Paragraph
from wordweft.core.work import Work

_PAUSE, _LONG_PAUSE = 2_000, 8_000  # ms that end a paragraph after a sentence, and anywhere
_TIMES = re.compile(r"{0} ?--> ?{0}".format(r"(?:\d+:)?\d\d?:\d\d?[,.]\d+"))
_BROKEN_TIMES = re.compile(r"\d+:[\d:,.]+ ?-+>")
_RUBY = re.compile(r"<rt>[^<]*(?:</rt>)?")
_TAG = re.compile(r"</?[A-Za-z][^<>\n]*>|<[\d:.]+>|\{\\[^{}\n]*\}")
_DASH = re.compile(r"[-‐–—](?![-\d])\s*|>>\s*")
_DOTS = ("...", "…")


def read(file: InputFile) -> Work[Draft]:
    lines: list[str] = []
    for block in file.blocks():
        lines += [" ".join(_TAG.sub("", _RUBY.sub("", x)).split()) for x in block[:-1].split("\n")]
        yield file.progress
    is_vtt = file.opening.lstrip().startswith("WEBVTT")
    text = "".join(_cues(file, lines, is_vtt))
    events = pysubs2.SSAFile.from_string(text, "vtt" if is_vtt else "srt", keep_html_tags=True)
    timed = [
        (cue, [line.strip() for line in html.unescape(cue.plaintext).split("\n") if line.strip()])
        for cue in sorted(events, key=lambda cue: cue.start)
    ]
    return Draft([Paragraph("\n".join(lines)) for lines in _paragraphs(timed)])


def _cues(file: InputFile, lines: list[str], is_vtt: bool) -> Iterator[str]:
    """Only times and words, escaped: pysubs2 takes notes for text, and a number for no text."""
    is_text = False
    for number, (line, following) in enumerate(pairwise([*lines, ""]), 1):
        if _TIMES.match(line):
            is_text = True
            yield f"\n{line}\n"
        elif _BROKEN_TIMES.match(line):
            raise file.error(number, f'"{line[:60]}" is not the times of a cue. Mend the line.')
        elif _TIMES.match(following) and (line.isdecimal() or not lines[number - 2]):
            continue  # the next cue's number or name
        elif is_vtt and not lines[number - 2] and line.startswith(("NOTE", "STYLE", "REGION")):
            is_text = False
        elif line and is_text:
            yield re.sub(r"[\d{\\]", lambda found: f"&#{ord(found[0])};", line) + "\n"


def _paragraphs(cues: list[tuple[pysubs2.SSAEvent, list[str]]]) -> list[list[str]]:
    has_stops = 5 * sum(is_finished(lines[-1]) for _, lines in cues if lines) >= len(cues)
    paragraphs: list[list[str]] = []
    end, shown = 0, [""]
    for cue, lines in cues:
        pause = cue.start - end
        # Captions that roll up show the last line again.
        is_repeat = pause <= 0 and len(lines) > 1 and lines[0] == shown[-1]
        is_leftover = pause <= 0 and cue.end - cue.start < 50 and lines == shown[-1:]
        for number, line in enumerate(lines[is_repeat or is_leftover :]):
            last = paragraphs[-1][-1] if paragraphs else ""
            dash = _DASH.match(line)
            if not (line := line[dash.end() :] if dash else line):
                continue
            rest = line.lstrip(".… ")
            goes_on = rest[:1].islower() and (last.endswith(_DOTS) or not is_finished(last))
            is_turn = dash and not (goes_on and number == 0)
            is_rest = pause >= (_PAUSE if is_finished(last) and not goes_on else _LONG_PAUSE)
            # Chinese and Thai subtitles have no stops, so only the cues mark their sentences.
            if not last or is_turn or (number == 0 and (is_rest or not has_stops)):
                paragraphs.append([line])
            elif goes_on and last.endswith(_DOTS) and line.startswith(_DOTS):
                paragraphs[-1][-1:] = [last.rstrip(".… "), rest]  # the dots only tie two cues
            else:
                paragraphs[-1].append(line)
        end, shown = max(end, cue.end), lines or shown
    return paragraphs
