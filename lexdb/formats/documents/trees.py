"""Parsing the XML of users' files, with nothing fetched and no entity expanded without bound."""

from lxml import etree

from lexdb.errors import InputError

Element = etree._Element


def parse(content: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"The XML is damaged: {error.msg}.") from error


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
