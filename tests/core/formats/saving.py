"""Pairs of sentences saved as other programs would save them, and read back."""

import bz2
import csv
import gzip
import io
import json
import lzma
import zipfile
from xml.sax.saxutils import escape

import pytest
import xlsxwriter

from tests.core.formats.glossed import eaf
from wordweft.core.formats.corpora.reading import read_corpus
from wordweft.core.formats.options import ReadOptions
from wordweft.core.messages import InputError
from wordweft.core.work import finish


def put(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [folder / name for name in files]


def read(folder, files, **options):
    return finish(read_corpus(put(folder, files), ReadOptions(**options)))


def pairs_of(reading):
    sides = reading.corpus.source, reading.corpus.target
    return [tuple(" ".join(s.tokens(row)) for s in sides) for row in range(len(reading.corpus))]


def told(reading):
    return " ".join(map(str, reading.notices))


def refusal(folder, files, **options):
    with pytest.raises(InputError) as caught:
        read(folder, files, **options)
    return str(caught.value)


def lines(rows):
    return "".join(f"{row}\n" for row in rows)


def memory(*units, srclang="en"):
    """A TMX file. A unit maps language codes to the XML of their segments."""
    body = lines(
        "<tu>"
        + "".join(f'<tuv xml:lang="{c}"><seg>{s}</seg></tuv>' for c, s in u.items())
        + "</tu>"
        for u in units
    )
    return f'<tmx version="1.4">\n<header srclang="{srclang}"/><body>\n{body}</body></tmx>\n'


def termbase(*concepts):
    """A TBX file. A concept maps language codes to lists of terms."""
    body = lines(
        "<termEntry>"
        + "".join(
            f'<langSet xml:lang="{code}">'
            + "".join(f"<tig><term>{escape(term)}</term></tig>" for term in terms)
            + "</langSet>"
            for code, terms in concept.items()
        )
        + "</termEntry>"
        for concept in concepts
    )
    return f"<martif><text><body>\n{body}</body></text></martif>\n"


def sgml(sentences):
    segments = lines(f'<seg id="{n}">{text}</seg>' for n, text in enumerate(sentences, 1))
    return f'<srcset setid="a">\n<doc docid="news">\n<p>\n{segments}</p>\n</doc>\n</srcset>\n'


def job(units, target="fr"):
    return f'<file source-language="en" target-language="{target}"><body>{units}</body></file>'


def xliff(*jobs):
    return f'<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2">{"".join(jobs)}</xliff>'


def xlsx(**sheets):
    saved = io.BytesIO()
    plain = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(saved, plain) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, row)
    return saved.getvalue()


def zipped(members):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


def ods_row(cells, rows=1, columns=1):
    cell = (
        f'<table:table-cell office:value-type="string" table:number-columns-repeated="{columns}">'
    )
    inner = "".join(f"{cell}<text:p>{escape(text)}</text:p></table:table-cell>" for text in cells)
    return f'<table:table-row table:number-rows-repeated="{rows}">{inner}</table:table-row>'


def ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="One">{"".join(rows)}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped(
        {"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content}
    )


def conllu(*sentences):
    """A sentence is its id and its words, each a form or a form and a lemma."""
    return lines(
        f"# sent_id = {label}\n"
        + lines(
            "\t".join([str(n), *([word, "_"] if isinstance(word, str) else word), *"_" * 7])
            for n, word in enumerate(words, 1)
        )
        for label, words in sentences
    )


def _quoted(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def every_format(pairs):
    """The files of each format for the same pairs, whose words are parted by single spaces."""
    sources, targets = ([pair[side] for pair in pairs] for side in (0, 1))
    table, commas = [("English", "French"), *pairs], io.StringIO()
    csv.writer(commas).writerows(table)
    marked = [f"<source>{escape(s)}</source><target>{escape(t)}</target>" for s, t in pairs]
    units = "".join(f"<unit><segment>{unit}</segment></unit>" for unit in marked)
    source, target = lines(sources).encode(), lines(targets).encode()
    return {
        "text": {"s.txt": source, "t.txt": target},
        "gzip and bzip2": {"s.gz": gzip.compress(source), "t.bz2": bz2.compress(target)},
        "bars": {"c.txt": lines(map(" ||| ".join, pairs))},
        "tsv": {"c.tsv.xz": lzma.compress(lines(map("\t".join, table)).encode())},
        "csv": {"c.csv": commas.getvalue()},
        "xlsx": {"c.xlsx": xlsx(One=table)},
        "ods": {"c.ods": ods(map(ods_row, table))},
        "tmx": {"c.tmx": memory(*({"en": escape(s), "fr": escape(t)} for s, t in pairs))},
        "jsonl": {"c.jsonl": lines(json.dumps({"en": s, "fr": t}) for s, t in pairs)},
        "sgml": {name: sgml(side) for name, side in (("s.sgm", sources), ("t.sgm", targets))},
        "tbx": {"c.tbx": termbase(*({"en": [s], "fr": [t]} for s, t in pairs))},
        "xliff 1": {"c.xlf": xliff(job("".join(f"<trans-unit>{u}</trans-unit>" for u in marked)))},
        "xliff 2": {"c.xlf": f'<xliff srcLang="en" trgLang="fr"><file>{units}</file></xliff>'},
        "po": {"c.po": lines(f"msgid {_quoted(s)}\nmsgstr {_quoted(t)}\n" for s, t in pairs)},
        "conllu": {
            name: conllu(*enumerate(text.split(" ") for text in side))
            for name, side in (("s.conllu", sources), ("t.conllu", targets))
        },
        "flextext": {
            "c.flextext": "<document><interlinear-text><phrases>"
            + lines(
                f'<phrase><item type="txt">{escape(s)}</item>'
                f'<item type="gls">{escape(t)}</item></phrase>'
                for s, t in pairs
            )
            + "</phrases></interlinear-text></document>"
        },
        "elan": {
            "c.eaf": eaf(
                ("tx", "", [(f"s{n}", (n, n + 1), escape(s)) for n, s in enumerate(sources)]),
                ("ft", "tx", [(f"t{n}", f"s{n}", escape(t)) for n, t in enumerate(targets)]),
            )
        },
        "toolbox": {"c.txt": lines(f"\\ref\n\\tx {s}\n\\ft {t}" for s, t in pairs)},
        "cldf": {
            "c.csv": commas.getvalue().replace("English,French", "Primary_Text,Translated_Text")
        },
        "usfm": {
            name: "\\id MRK\n"
            + lines(f"\\c {n // 50 + 1} \\v {n % 50 + 1} {t}" for n, t in enumerate(side))
            for name, side in (("s.sfm", sources), ("t.sfm", targets))
        },
        "giza": {
            "c.A3.final": lines(
                f"# Sentence pair ({n})\n{t}\nNULL ({{ }}) {s.replace(' ', ' ({ }) ')} ({{ }})"
                for n, (s, t) in enumerate(pairs, 1)
            )
        },
        "wpt": {
            name: lines(f"<s snum={n}> {text} </s>" for n, text in enumerate(side))
            for name, side in (("c.e", sources), ("c.f", targets))
        },
    }
