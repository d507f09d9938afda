"""Seeded damage to a valid file: to its bytes, lines, words and structure, and inside archives."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib

from tests.core.formats.saving import zipped

SIGNS = [
    sign.encode()
    for sign in [
        *"\n\r\t \0\f\\\"'<>&;,|-=_:#.*?+()[]{}/%@~0²٣\xa0\xad\u0301\u200f\u2028\ufeffİß中😀",
        *("", "\n\n", "({", "})", "|||", "&#0;", "&#xD800;", "\\ud800", "<![CDATA[", "<!--", "..."),
    ]
] + [b"\xff", b"\xe4\xb8", b"\xed\xa0\x80"]
NUMBERS = b"0 00 1 2 -1 0.5 1e9 1e999 nan 255 32768 65536 999999 2147483648 9223372036854775808"
NUMBERS = [*NUMBERS.split(), b"", b"9" * 25, b"9" * 5000, "²".encode(), "٣".encode()]
VALUES = b'null true 1 1.5 "" [] {} [[]] [null] [1,"a"] {"a":1} [{}] "\\ud800" "\\n"'.split()
PACKERS = {b"\x1f\x8b": gzip, b"BZh": bz2, b"\xfd7zXZ": lzma}
_STREAM = re.compile(rb"/Length \d+>>\nstream\n(.*?)\nendstream", re.DOTALL)
_TAG = re.compile(rb"<(/?)[\w:-]++[^<>]*?(/?)>")
_JSON_VALUE = rb'(?<=[:\[,] )(?:"[^"]*"|\[[^\[\]]*\]|\{[^{}]*\})'
LARGEST = 300_000


def mutated(data, chance):
    if chance.random() < 0.9 and (repacked := _inside(data, chance)):
        return repacked
    for _ in range(chance.choice([1, 1, 1, 2, 3, 6])):
        data = chance.choice(_MUTATIONS)(data, chance)[:LARGEST]
    if chance.random() < 0.03:
        data = data.decode(errors="replace").encode(chance.choice(["utf-16", "gbk"]), "replace")
    return data


def _inside(data, chance):
    """A sound container with a damaged or missing part; None if it is no container."""
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        read = [name for name in members if "theme" not in name and "docProps" not in name]
        [name] = chance.choices(read, [len(members[name]) for name in read])
        members[name] = mutated(members[name], chance)
        if chance.random() < 0.05:
            del members[chance.choice(read)]
        return zipped(members)
    if data.startswith(b"%PDF"):
        stream = chance.choice(list(_STREAM.finditer(data)))
        packed = zlib.compress(mutated(zlib.decompress(stream[1]), chance))
        new = b"/Length %d>>\nstream\n%s\nendstream" % (len(packed), packed)
        return data[: stream.start()] + new + data[stream.end() :]
    packer = next((each for sign, each in PACKERS.items() if data.startswith(sign)), None)
    return packer and packer.compress(mutated(packer.decompress(data), chance))


def _spans(pattern, data):
    return [found.span() for found in re.finditer(pattern, data)]


def _elements(data):
    spans, starts = [], []
    for tag in _TAG.finditer(data):
        if not tag[1]:
            starts.append(tag.start())
        if (tag[1] or tag[2]) and starts:
            spans.append((starts.pop(), tag.end()))
    return spans


def _rearranged(data, chance, spans):
    """One part is dropped, repeated, moved, replaced by another, or put inside itself."""
    if not spans:
        return _sign(data, chance)
    (start, stop), other = chance.choice(spans), chance.choice(spans)
    part, times = data[start:stop], chance.choice([2, 2, 2, 3, 40, 1500])
    times = min(times, 2 + LARGEST // (1 + len(part)))
    opening, closing = part[: part.find(b">") + 1], part[part.rfind(b"<") :]
    changes = [b"", b"", part * times, data[slice(*other)], data[slice(*other)] + part]
    if part.startswith(b"<"):
        changes += [opening + closing, opening * times + part + closing * times]
        changes.append(part[len(opening) : -len(closing)])
    return data[:start] + chance.choice(changes) + data[stop:]


def _replaced(data, chance, pattern, others):
    if not (spans := _spans(pattern, data)):
        return _sign(data, chance)
    start, stop = chance.choice(spans)
    if chance.random() < 0.15 and stop > start:  # all alike, so that references still agree
        return data.replace(data[start:stop], chance.choice(others), 60)
    return data[:start] + chance.choice(others) + data[stop:]


def _sign(data, chance):
    at, sign = chance.randrange(len(data) + 1), chance.choice(SIGNS)
    times = chance.choice([1] * 12 + [3, 3000])
    return data[:at] + sign * times + data[at + chance.choice([0, 0, 1, 5, 40]) :]


def _byte(data, chance):
    at = chance.randrange(len(data) + 1)
    return data[:at] + (chance.randbytes(1) + data[at + 1 :]) * (chance.random() < 0.7)


def _line(data, chance):
    return _rearranged(data, chance, _spans(rb".*\n|.+", data))


def _word(data, chance):
    return _rearranged(data, chance, _spans(rb"\\?[\w\x80-\xff]+|[^\w\s]", data))


def _text(data, chance):
    """A whole word, cell, attribute's value or element's text becomes a sign."""
    patterns = rb"[\w\x80-\xff]+", rb'(?<==")[^"]*|(?<=>)[^<>]+|[^\t\n,<>"]+'
    return _replaced(data, chance, chance.choice(patterns), SIGNS)


def _number(data, chance):
    return _replaced(data, chance, rb"\d+", NUMBERS)


def _structure(data, chance):
    if data.lstrip().startswith((b"{", b"[")):
        return _replaced(data, chance, _JSON_VALUE, VALUES)
    parts = [_elements(data), _spans(rb' [\w:-]+="[^"]*"', data), _spans(rb'(?<==")[^"]*', data)]
    return _rearranged(data, chance, chance.choices(parts, [3, 1, 1])[0] or _spans(rb"\S+ ?", data))


_MUTATIONS = _sign, _byte, _line, _word, _text, _number, _structure, _structure
