"""EPUB: the chapters in reading order."""

import posixpath
from urllib.parse import unquote

from lxml import etree

from lexdb.errors import InputError
from lexdb.formats.documents.html import page_text
from lexdb.formats.documents.records import Source
from lexdb.formats.documents.zips import Package

_ENCRYPTION = "META-INF/encryption.xml"


def read(source: Source) -> str:
    package = Package(source.content)
    chapters = _chapters(package)
    # Books without copy protection list their scrambled fonts here too.
    if _ENCRYPTION in package.names:
        locked = _parse(package, _ENCRYPTION).iter("{*}CipherReference")
        if {unquote(part.get("URI", "")) for part in locked}.intersection(chapters):
            raise InputError("The book is encrypted by copy protection (DRM). Send a copy that has none.")
    return "\n\n".join(filter(None, (page_text(package.read(name)) for name in chapters)))


def _chapters(package: Package) -> list[str]:
    root = _parse(package, "META-INF/container.xml").find(".//{*}rootfile")
    path = "" if root is None else root.get("full-path", "")
    contents = _parse(package, path)
    pages = {
        item.get("id"): posixpath.join(posixpath.dirname(path), unquote(item.get("href", "")))
        for item in contents.iter("{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    order = dict.fromkeys(entry.get("idref") for entry in contents.iter("{*}itemref"))
    return [posixpath.normpath(pages[key]) for key in order if key in pages]


def _parse(package: Package, name: str) -> etree._Element:
    try:
        return etree.fromstring(package.read(name), etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise InputError("The book is damaged: its list of parts cannot be read. Fetch it again.") from error
