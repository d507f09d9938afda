"""Names of languages, as they head the columns of a table."""

import re
from functools import cache

# A code, then names in English, in the language itself, and in other widely used languages.
_NAMED = """
en eng english anglais englisch inglés inglês inglese engels английский 英语 英文 英語 영어
fr fra fre french français französisch francés francês francese frans французский 法语 法文
de deu ger german deutsch allemand alemán alemão tedesco duits немецкий 德语 德文
es spa spanish español castellano espagnol spanisch espanhol spagnolo spaans испанский 西班牙语
zh zho chi cmn chinese mandarin 中文 汉语 漢語 普通话 简体中文 繁體中文 中国語 chinois chinesisch
pt por portuguese português portugais portugiesisch portugués; it ita italian italiano italien
ru rus russian русский russe russisch ruso 俄语; ja jpn japanese 日本語 日语 日文 japonais japanisch
nl nld dutch nederlands néerlandais niederländisch; ar ara arb arabic العربية arabe arabisch
ko kor korean 한국어 韩语; he heb hebrew עברית; th tha thai ไทย; hi hin hindi हिन्दी हिंदी
el ell grc greek ελληνικά; tr tur turkish türkçe; pl pol polish polski; cs ces czech čeština
sv swe swedish svenska; da dan danish dansk; no nb nn nor norwegian norsk; fi fin finnish suomi
hu hun hungarian magyar; et est estonian eesti; bg bul bulgarian български; ro ron romanian română
uk ukr ukrainian українська; be bel belarusian беларуская; sk slk slovak slovenčina; la lat latin
sl slv slovene slovenian slovenščina; hr hrv croatian hrvatski; sr srp serbian српски; bs bosnian
lt lit lithuanian lietuvių; lv lav latvian latviešu; ca cat catalan català; eu eus basque euskara
gl glg galician galego; ga gle irish gaeilge; cy cym welsh cymraeg; is isl icelandic íslenska
fa fas persian farsi فارسی; ur urd urdu اردو; bn ben bengali bangla বাংলা; ta tam tamil தமிழ்
vi vie vietnamese; id ind indonesian; ms msa malay melayu; tl tgl tagalog filipino; yue cantonese
sw swa swahili kiswahili; am amh amharic; ha hau hausa; yo yor yoruba yorùbá; ig ibo igbo; zu zulu
xh xhosa; af afr afrikaans; so somali; wo wolof; rw kinyarwanda; lg luganda; sn shona; om oromo
te telugu; mr marathi; gu gujarati; kn kannada; ml malayalam; pa punjabi; ne nepali; si sinhala
sa sanskrit; bo tibetan; my burmese; km khmer; lo lao; mn mongolian; kk kazakh; uz uzbek; ug uyghur
ka georgian; hy armenian; az azerbaijani; ku kurdish; ps pashto; sq albanian; mk macedonian
mt maltese; eo esperanto; yi yiddish; br breton; gd gaelic; fo faroese; se sami; mi maori māori
qu quechua; gn guarani; ay aymara; nv navajo; iu inuktitut; cr cree; sm samoan; haw hawaiian
ceb cebuano; ilo ilocano; jv javanese; ht haitian; mg malagasy; tir tigrinya
ln lingala; nya chichewa; sot sesotho; tn setswana; ff fula fulfulde; bm bambara; tw twi akan
ky kyrgyz; tg tajik; tk turkmen; tt tatar; bak bashkir; oss ossetian; ory odia oriya; asm assamese
sd sindhi; dz dzongkha; lb luxembourgish; fy frisian; oc occitan; chr cherokee; kl greenlandic
fj fijian; nci nahuatl; ain ainu; kab kabyle; syr syriac; akk akkadian; pli pali; wbp warlpiri
"""
_CODE = re.compile(r"[a-z]{2,3}(?:-(?:[a-z]{2}|[a-z]{4}|\d{3}))*")
_LABELS = {"text", "sentence", "sentences", "segment", "translation", "original", "word", "term"}
_VARIETIES = {"simplified", "traditional", "ancient", "modern", "old", "standard", "brazilian"}


def heading_words(heading: str) -> list[str]:
    """Its words in lower case, without those in brackets: `sourceText (1)` has source and text."""
    heading = re.sub(r"\(.*\)|\[.*\]", "", heading[:80])
    heading = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", heading).lower()
    return [word for word in re.split(r"[\s_-]+|\.(?=\w)", heading.strip(" :#")) if word]


def language_in(heading: str) -> str | None:
    """The code of the language that a heading names: `EN`, `pt-BR`, `text_fr`, `German (CH)`."""
    words = [w for w in heading_words(heading) if w not in _LABELS | _VARIETIES and w != "lang"]
    coded = len(words) > 1 and " " not in heading and _CODE.fullmatch("-".join(words))
    return _languages().get(words[0]) if coded or len(words) == 1 else None


def is_code(heading: str) -> bool:
    """Whether it is a language's code with a region or script: `pt-BR`, `eng_Latn`."""
    return len(heading) > 3 and bool(_CODE.fullmatch(folded_code(heading)))


def folded_code(code: str) -> str:
    return code.strip().lower().replace("_", "-")


def same_language(name: str, other: str) -> bool:
    """Whether two codes or names are of one language, whatever their regions."""
    first, second = (language_in(n) or folded_code(n).partition("-")[0] for n in (name, other))
    return first == second


@cache
def _languages() -> dict[str, str]:
    entries = [entry.split() for entry in re.split("[;\n]", _NAMED)]
    return {name: names[0] for names in entries for name in names}
