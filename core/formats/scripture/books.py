"""The books of the Bible, by USFM's codes."""

from functools import cache

# In their usual order, each with its English name.
_NAMED = """
GEN:genesis EXO:exodus LEV:leviticus NUM:numbers DEU:deuteronomy JOS:joshua JDG:judges RUT:ruth
1SA:1samuel 2SA:2samuel 1KI:1kings 2KI:2kings 1CH:1chronicles 2CH:2chronicles EZR:ezra
NEH:nehemiah EST:esther JOB:job PSA:psalms PRO:proverbs ECC:ecclesiastes SNG:songofsolomon
ISA:isaiah JER:jeremiah LAM:lamentations EZK:ezekiel DAN:daniel HOS:hosea JOL:joel AMO:amos
OBA:obadiah JON:jonah MIC:micah NAM:nahum HAB:habakkuk ZEP:zephaniah HAG:haggai ZEC:zechariah
MAL:malachi MAT:matthew MRK:mark LUK:luke JHN:john ACT:acts ROM:romans 1CO:1corinthians
2CO:2corinthians GAL:galatians EPH:ephesians PHP:philippians COL:colossians 1TH:1thessalonians
2TH:2thessalonians 1TI:1timothy 2TI:2timothy TIT:titus PHM:philemon HEB:hebrews JAS:james
1PE:1peter 2PE:2peter 1JN:1john 2JN:2john 3JN:3john JUD:jude REV:revelation
"""
_BOOKS = dict(book.split(":") for book in _NAMED.split())
_CODES = tuple(_BOOKS)
NEW_TESTAMENT = _CODES[_CODES.index("MAT") :]
_OTHER_NAMES = {"sol": "SNG", "songofsongs": "SNG", "phlm": "PHM", "1kgs": "1KI", "2kgs": "2KI"}
PERIPHERAL = {"FRT", "INT", "BAK", "CNC", "GLO", "TDX", "NDX", "OTH"}
PERIPHERAL |= {f"XX{letter}" for letter in "ABCDEFG"}


@cache
def code_of(name: str) -> str:
    """From a code, a number from 1 to 66, or how the English name begins. Others stay."""
    plain = "".join(filter(str.isalnum, name)).lower()
    if plain.upper() in _BOOKS or not plain:
        return plain.upper()
    if plain.isdecimal() and len(plain) < 3 and 0 < int(plain) <= len(_CODES):
        return _CODES[int(plain) - 1]
    begun = (code for code, english in _BOOKS.items() if english.startswith(plain))
    return _OTHER_NAMES.get(plain) or next(begun, plain.upper())


def place_of(code: str) -> int:
    return _CODES.index(code) if code in _BOOKS else len(_CODES)
