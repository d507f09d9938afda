"""The formats that a corpus is read from. A new one is a module and a line here."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Format:
    title: str
    extensions: tuple[str, ...]
    reader: str  # "module.function" in this package, imported on first use
    files: tuple[int, ...] = (1,)  # how many it may be given
    tokenised: bool = False
    memory: int = 3  # bytes needed for each byte of the files
    xml: bool = False  # its parser replaces entities, so any that remain are meant as text


RUNNING_TEXT = "documents"
FORMATS = {
    "text": Format("Two text files", (".txt", ".tok"), "corpora.plain.read", files=(1, 2)),
    "bars": Format("source ||| target", (".txt",), "corpora.bars.read", tokenised=True),
    "tsv": Format("Tab-separated", (".tsv", ".tab"), "corpora.delimited.read_tsv"),
    "csv": Format("CSV", (".csv",), "corpora.delimited.read_csv"),
    "spreadsheet": Format("Spreadsheet", (".xlsx", ".xlsm", ".ods"), "corpora.spreadsheet.read"),
    "jsonl": Format(
        "JSON Lines", (".jsonl", ".ndjson", ".json"), "corpora.json_lines.read", files=(1, 2)
    ),
    "sgml": Format("WMT's SGML", (".sgm", ".sgml"), "corpora.sgml.read", files=(1, 2)),
    "tmx": Format("TMX", (".tmx",), "corpora.tmx.read", memory=1, xml=True),
    "xliff": Format(
        "XLIFF",
        (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"),
        "corpora.xliff.read",
        memory=1,
        xml=True,
    ),
    "tbx": Format("TBX", (".tbx",), "corpora.tbx.read", memory=1, xml=True),
    "po": Format("Gettext PO", (".po", ".pot"), "corpora.po.read"),
    "conllu": Format(
        "CoNLL-U", (".conllu",), "corpora.treebank.read", files=(1, 2), tokenised=True, memory=1
    ),
    "flextext": Format("FLEx text", (".flextext",), "interlinear.flex.read", memory=12, xml=True),
    "elan": Format("ELAN", (".eaf",), "interlinear.elan.read", memory=12, xml=True),
    "toolbox": Format("Toolbox text", (".tbt", ".sht"), "interlinear.toolbox.read", memory=12),
    "cldf": Format("CLDF examples", (".csv", ".json"), "interlinear.cldf.read", memory=12),
    "usfm": Format(
        "USFM or USX",
        (".usfm", ".sfm", ".usx"),
        "scripture.pairing.read",
        tuple(range(1, 200)),
        memory=6,
    ),
    "giza": Format("GIZA++ A3", (".a3", ".final"), "links.giza.read", tokenised=True),
    "wpt": Format(
        "WPT-2003", (".e", ".f", ".wa"), "links.wpt.read", files=(1, 2, 3), tokenised=True
    ),
    RUNNING_TEXT: Format(
        "Running text",
        (".docx", ".odt", ".pdf", ".html", ".htm", ".xhtml", ".srt", ".vtt"),
        "",  # it has no rows until its sentences are paired: see corpora/bitexts.py
        files=(1, 2),
    ),
}
