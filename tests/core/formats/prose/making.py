"""Small documents for the tests of running text. Their sentences are model-written."""

import io
import zipfile
import zlib

from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.prose.reading import read_prose
from wordweft.core.work import finish

STORY = [
    "The ferry left the harbour an hour before dawn, and Marta stood at the rail until the last "
    "lamp of the town had gone under. Nobody on board had asked her where she was going, and she "
    "was grateful to them for that.",
    "Was it far?",
    "Her brother had written only twice in eleven years. The first letter said that Captain Holm "
    "had given him work, and the second that the house on the island was hers if she cared to "
    "come and open the shutters.",
    "By noon the wind had dropped. The cook brought up a pot of coffee, sat down on a coil of rope "
    "and began to tell her, without being asked, the names of all the rocks that they passed.",
]
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def prose_of(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    with InputFile(path) as file:
        return finish(read_prose(file))


def texts(prose):
    """With # before each heading."""
    return ["# " * each.is_heading + each.text for each in prose.paragraphs]


def told(prose):
    return " ".join(map(str, prose.notices))


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return buffer.getvalue()


def docx(body, styles="", prologue=""):
    return zipped(
        {
            "word/document.xml": f'{prologue}<doc xmlns="{WORD}"><body>{body}</body></doc>',
            "word/styles.xml": f'<styles xmlns="{WORD}">{styles}</styles>',
        }
    )


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def odt(body, styles=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "style", "drawing", "table")
    )
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
        "</office:document-content>"
    )
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def at(x, y, text, size=10, font="R"):
    """Text in Courier, whose letters are 0.6 em wide, with y from the top of an A4 page."""
    codes = text if isinstance(text, bytes) else text.encode("cp1252")
    return f"BT /{font} {size} Tf {x} {842 - y} Td <{codes.hex()}> Tj ET\n"


def pdf(pages, letters=""):
    """Fonts: R, B (bold), and U, whose codes from 65 stand for the `letters`."""
    pairs = "".join(
        f"<{65 + n:02x}> <{x.encode('utf-16-be').hex()}>\n" for n, x in enumerate(letters)
    )
    mapping = "1 begincodespacerange <00> <ff> endcodespacerange "
    mapping += f"{len(letters)} beginbfchar\n{pairs}endbfchar"

    def stream(content):
        packed = zlib.compress(content.encode())
        return b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(packed), packed)

    font = "<</Subtype/Type1/BaseFont/Courier{}/Encoding/WinAnsiEncoding{}>>".format
    fonts = f"/R{font('', '')}/B{font('-Bold', '')}/U{font('', '/ToUnicode 3 0 R')}"
    fonts = fonts.replace("<</Subtype", "<</Type/Font/Subtype")
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
        stream(mapping),
    ]
    for n, content in enumerate(pages):
        page = f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<<{fonts}>>>>"
        objects += [f"{page}/Contents {5 + 2 * n} 0 R>>".encode(), stream(content)]
    data, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    count = len(objects) + 1
    trailer = b"trailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (count, len(data))
    return data + b"xref\n0 %d\n" % count + table + trailer
