"""Thai and Lao end a sentence with a space, as they end a clause or set off a name."""

import re
from collections.abc import Iterator

SCRIPT = re.compile("[\u0e01-\u0eff]")

_SPACE = re.compile(r"(?<=[\u0e01-\u0eff\"”)]) ++(?=[\"“]?\w)")
_SHORTEST = 8  # characters of a sentence
# Words that tie what follows to what went before: and, or, which, by, for, of, that and the like.
_GOES_ON = re.compile(
    "และ|หรือ|ซึ่ง|ที่(?!นี่|ผ่านมา)|โดย|เพื่อ(?!น)|ของ|ว่า|กับ|จึง|ก็|ได้|จะ|เป็น|คือ|ให้|เช่น|รวมถึง|รวมทั้ง|เพราะ"
    "|แล้ว|จน|พร้อม|ด้วย|จาก|ถึง|กล่าว|อยู่|ไป|มา|ยัง|ๆ|ฯ"
    "|ແລະ|ຫຼື|ຫລື|ຊຶ່ງ|ເຊິ່ງ|ທີ່|ໂດຍ|ເພື່ອ(?!ນ)|ຂອງ|ວ່າ|ກັບ|ຈຶ່ງ|ກໍ|ໄດ້|ຈະ|ເປັນ|ຄື|ໃຫ້|ເຊັ່ນ|ເພາະ|ໆ"
)
_UNFINISHED = re.compile(
    "(?:ว่า|และ|หรือ|ของ|คือ|เช่น|โดย|กับ|ที่|ใน|จาก|ได้แก่|ວ່າ|ແລະ|ຫຼື|ຂອງ|ຄື|ເຊັ່ນ|ໂດຍ|ກັບ|ທີ່|ໃນ)$"
)
_POLITE_ENDS = "ครับ", "ค่ะ", "นะคะ"


def ends_in(text: str) -> Iterator[int]:
    """The spaces that may well end a sentence."""
    last = 0
    for space in _SPACE.finditer(text):
        at = space.start()
        if len(space[0]) == 1 and not text.endswith(_POLITE_ENDS, 0, at):
            if _GOES_ON.match(text, at + 1) or _UNFINISHED.search(text, max(at - 8, 0), at):
                continue
            if text[at + 1].isdigit() or min(at - last, len(text) - at) < _SHORTEST:
                continue
        yield (last := at)
