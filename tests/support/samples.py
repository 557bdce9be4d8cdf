"""Small files in each format that lexdb reads."""

import io
import zipfile
import zlib

import docx
import openpyxl
import pypdfium2

SENTENCES = ["The crane lifted a heavy log onto the river bank.", "She turned the café light off."]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def word_file(paragraphs, change=lambda document: None):
    document, file = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    change(document)
    document.save(file)
    return file.getvalue()


def epub(chapters, **more):
    numbers = range(len(chapters))
    item = '<item id="c{0}" href="text/part%20{0}.xhtml" media-type="application/xhtml+xml"/>'
    page = '<?xml version="1.0"?><html><head><title/></head><body><p>{}</p></body></html>'
    manifest = "".join(item.format(number) for number in reversed(numbers))
    spine = "".join(f'<itemref idref="c{number}"/>' for number in numbers)
    parts = f"<manifest>{manifest}</manifest><spine>{spine}</spine>"
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="b/c.opf"/></container>',
            "b/c.opf": f'<package xmlns="http://www.idpf.org/2007/opf">{parts}</package>',
            **{f"b/text/part {number}.xhtml": page.format(chapters[number]) for number in reversed(numbers)},
            **more,
        }
    )


def open_document(body, styles="", kind="text"):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "style", "table", "draw")
    )
    inside = f"<office:automatic-styles>{styles}</office:automatic-styles>"
    inside += f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {names}>{inside}</office:document-content>",
        }
    )


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def at(x, y, *lines, size=11, step=14):
    """PDF's commands for lines of text, the first at a place on a page of 600 by 800 points."""
    return f"BT /F {size} Tf {step} TL {x} {y} Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET "


def scanned(drawing, over="", turn=0):
    """The commands for a picture of a page, with `over` printed on it."""
    picture = (
        pypdfium2.PdfDocument(pdf([drawing]))[0]
        .render(2, grayscale=True)
        .to_pil()
        .rotate(turn, fillcolor=255)
    )
    content = zlib.compress(picture.tobytes()).hex()
    return f"q 600 0 0 800 0 0 cm BI /W 1200 /H 1600 /BPC 8 /CS /G /F [/AHx /Fl] ID {content}> EI Q {over}"


def pdf(pages, trailer=""):
    """A page is a list of lines, in which "" leaves a gap; PDF's commands; or None for a blank picture."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding>>"
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", font]
    kids = []
    for lines in pages:
        if lines is None:
            drawing = "600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
        else:
            drawing = lines if isinstance(lines, str) else at(72, 750, *lines, size=12)
        objects.append(f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream")
        resources = "/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects)} 0 R>>")
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>"
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + end).encode("cp1252")
