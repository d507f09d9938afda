"""Telling a file's format: by what it holds where that is plain, and else by its name."""

import re
from collections.abc import Sequence

from wordweft.core.formats.files import OLD_OFFICE, ZIP
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.registry import FORMATS
from wordweft.core.messages import InputError

_WORKBOOK = re.compile(rb"xl/workbook\.xml|opendocument\.spreadsheet")
_DOCUMENT = re.compile(rb"word/document\.xml|ppt/presentation\.xml|opendocument")
# Only a prologue may stand before the root: a line of a corpus may well mention <tmx>.
_ROOT = r"\s*(?:<[?!](?s:.*?))?<(?:\w+:)?{}[\s>]"
_SIGNS = {
    "tmx": re.compile(_ROOT.format("tmx"), re.IGNORECASE),
    "xliff": re.compile(_ROOT.format("xliff"), re.IGNORECASE),
    "tbx": re.compile(_ROOT.format("(?:tbx|martif)"), re.IGNORECASE),
    "sgml": re.compile(
        _ROOT.format("(?:mteval|srcset|refset|tstset)") + r"|\s*<(?:doc\s[^<>]*docid|seg\s+id)\s*=",
        re.IGNORECASE,
    ),
    "flextext": re.compile(_ROOT.format("document") + r"(?s:.{0,999}?)<interlinear-text[\s>]"),
    "elan": re.compile(_ROOT.format("ANNOTATION_DOCUMENT")),
    # Toolbox has \id too, but not with a book's code and then a chapter, verse or heading.
    "usfm": re.compile(
        _ROOT.format("usx") + r"|\s*+(?:\\id\s+\w{3}\b|(?=\\[cv] \d))(?!(?s:.*)\n\\(?:tx|mb) )"
        r"(?s:.*?)\\(?:[cv]\s+\d|(?:h|mt\d?|toc1|ide)\s)"
    ),
    "toolbox": re.compile(
        r"\s*+\\_sh\s|\s*+\\\w++(?:[ \t].*+)?\n(?:\s*+\\\w++(?:[ \t].*+)?(?:\n|\Z)){2}"
    ),
    "cldf": re.compile(
        r'\s*+\{(?=(?s:.*?)"@context")(?s:.*?)cldf\.clld\.org/v1'
        r"|(?=.*\bPrimary_Text\b).*\bTranslated_Text\b"
        r'|(?i:(?:.*+\n){0,10}?(?=(?:.*[\t,;])?"?primary[_ ]?text"?[\t,;]).*[\t,;]"?gloss\b)'
    ),
    "jsonl": re.compile(r'\s*(?:\[\s*\{\s*"[^"\n]*"\s*:|(?:\{\s*"[^"\n]*"\s*:.*\}\s*(?:\n|\Z)))'),
    "po": re.compile(r'(?:[ \t]*+(?:#.*+)?\n)*+[ \t]*msg(?:id|ctxt)[ \t]+"'),
    "giza": re.compile(r"\s*#\s*Sentence pair\s*\(\d+\)", re.IGNORECASE),
    "conllu": re.compile(r"(?:[ \t]*+(?:#.*+)?\n)*+1(?:-\d+)?(?:\t[^\t\n]+){5}\t[\d_]+\t"),
    "wpt": re.compile(r"\s*<s\s+snum\s*=", re.IGNORECASE),
}
_FROM_FLEX = "In FLEx, open the text and choose File, Export Interlinear, FLExText."
_TO_ELAN = "Import it into ELAN, and open the .eaf file that ELAN saves."
_UNREAD = {  # by a sign: what the file is, and what to do
    _ROOT.format("lift"): f"a LIFT lexicon, not a text. {_FROM_FLEX}",
    _ROOT.format("languageproject"): f"a FLEx project (.fwdata). {_FROM_FLEX}",
    _ROOT.format("(?:basic|segmented)-transcription"): (
        "an EXMARaLDA transcription. Export it from the Partitur-Editor as an ELAN file."
    ),
    _ROOT.format("Trans"): f"a Transcriber file. {_TO_ELAN}",
    _ROOT.format("preferences"): "a file of preferences, as ELAN's .pfsx is. Open the .eaf file.",
    _ROOT.format("database") + r"(?s:.{0,999}?)<(?:\w+:)?\w+[Gg]roup>": (
        "Toolbox's XML export. Open the Toolbox text file itself."
    ),
    _ROOT.format("osis"): "a Bible in OSIS. Convert it to USFM, or to a verse a line with its id.",
    _ROOT.format("usfx"): "a Bible in USFX. Get it as USFM or USX.",
    _ROOT.format("ScriptureText"): "Paratext's settings. Open the folder that holds the books.",
    r'\s*File type = "ooTextFile': f"a Praat TextGrid or another file of Praat's. {_TO_ELAN}",
    r"(?:@UTF8\s+(?:@.*\s+)*?)?@Begin\s+@": f"a CHAT transcript of CLAN. {_TO_ELAN}",
    r"\s*\\\+(?:DatabaseType|ShProjectSettings|LanguageEncoding)": (
        "a file of Toolbox's settings. Open the file that holds the texts."
    ),
}
_WA = re.compile(r"\s*\S+[ \t]+[0-9]+[ \t]+[0-9]+(?:[ \t]+[SPsp])?(?:[ \t]+[0-9.]+)?[ \t]*(?:\n|$)")
_MARKUP = re.compile(r"\s*<(?:\?xml\s[^\t\n]*\?>|!DOCTYPE\s+html)[^\t\n]*\s*<", re.IGNORECASE)
_BY_NAME = (
    *("tsv", "csv", "spreadsheet", "tmx", "xliff", "tbx", "po", "jsonl", "conllu"),
    *("flextext", "elan", "toolbox", "usfm"),
)


def recognise(files: Sequence[InputFile], one_sided: bool) -> str:
    """The name of the files' format."""
    found = [_evident(file) for file in files]
    if evident := next(filter(None, found), None):
        return evident
    for file in files:
        if _MARKUP.match(file.opening) and (len(files) > 1 or not _named(file)):
            raise InputError(
                f"{file.name} is XML or HTML of a kind that cannot be read. Export it as TMX or "
                "XLIFF, or as plain text with a sentence a line."
            )
    if len(files) > 1:
        return "text"
    named = _named(files[0])
    lines = [line for line in files[0].opening.split("\n") if line.strip()]
    tabs, bars = (sum(mark in line for line in lines) for mark in ("\t", "|||"))
    if bars > tabs and 2 * bars >= len(lines):
        return "bars"
    if named and (named != "spreadsheet" or not tabs):
        return named
    if bars and bars >= tabs and (2 * bars >= len(lines) or not one_sided):
        return "bars"
    return "tsv" if tabs and 4 * tabs >= len(lines) else "text"


def is_a3(file: InputFile) -> bool:
    return bool(_SIGNS["giza"].match(file.opening))


def is_sgml(file: InputFile) -> bool:
    return bool(_SIGNS["sgml"].match(file.opening))


def is_usfm(file: InputFile) -> bool:
    return bool(_SIGNS["usfm"].match(file.opening)) or _named(file) == "usfm"


def is_wa(file: InputFile) -> bool:
    return bool(_WA.match(file.opening))


def _named(file: InputFile) -> str:
    return next((name for name in _BY_NAME if file.extension in FORMATS[name].extensions), "")


def _evident(file: InputFile) -> str | None:
    if file.head.startswith((ZIP, OLD_OFFICE)):
        if file.extension in FORMATS["spreadsheet"].extensions or _WORKBOOK.search(file.head):
            return "spreadsheet"
        if file.extension == ".fwbackup" or b".fwdata" in file.head:
            raise InputError(f"{file.name} is a backup of a FLEx project. Restore it. {_FROM_FLEX}")
        if file.extension == ".xls":
            raise InputError(f"{file.name} is in Excel's old format. Save it as XLSX or CSV.")
        if file.head.startswith(OLD_OFFICE) or _DOCUMENT.search(file.head):
            raise _not_text(file, "an office document (such as DOCX)")
        raise InputError(f"{file.name} is a ZIP archive. Unpack it, and open the files in it.")
    if file.head.startswith(b"%PDF-"):
        raise _not_text(file, "a PDF")
    if file.head.startswith(b"{\\rtf"):
        raise _not_text(file, "a word processor's document (RTF)")
    found = next((name for name, sign in _SIGNS.items() if sign.match(file.opening)), None)
    for sign, kind in () if found else _UNREAD.items():
        if re.match(sign, file.opening):
            raise InputError(f"{file.name} is {kind}")
    return found


def _not_text(file: InputFile, kind: str) -> InputError:
    return InputError(
        f"{file.name} is {kind}, not plain text. Save its text as UTF-8, a sentence a line."
    )
