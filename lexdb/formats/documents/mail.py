"""E-mail: a document for each message, with its subject and body. Attachments are files of their own."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage
from itertools import groupby, pairwise
from typing import Any

from lexdb.errors import InputError
from lexdb.formats.documents.html import page_text, text_of
from lexdb.formats.documents.records import Source, part_name, storable, suffix_of
from lexdb.text.decode import decode

_NEXT_MESSAGE = re.compile(rb"^From \S+ .*\d\d:\d\d.*\n", re.MULTILINE)
_QUOTED = re.compile(r"(?:> ?)*")
_LINK = re.compile(r" ?<(?:https?|mailto):[^<>\s]*>|\[(?:cid|image):[^\[\]]*\]")
_REPLY = re.compile(r"(?:(?:re|fwd?|aw)\s*:\s*)*", re.IGNORECASE)
_NO_DOCUMENT = re.compile(
    r"image/|audio/|video/|text/(?:css|calendar|(?:x-)?vcard)|.*(?:pkcs7|pgp-|javascript)"
)
# The parser is lenient, but some malformed headers break it.
_FAULTS = (MessageError, RecursionError, ValueError, LookupError, AttributeError, TypeError)
_DAMAGED = "The message is damaged: its headers cannot be read. Save it again from the mail program."


def messages(source: Source) -> Iterator[Source]:
    """The file itself or, if it is a mailbox, each message in it."""
    starts = [found.span() for found in _NEXT_MESSAGE.finditer(source.content)]
    if len(starts) < 2 or starts[0][0]:
        yield source
        return
    for number, ((_, start), (end, _)) in enumerate(pairwise([*starts, (len(source.content), 0)]), 1):
        content = re.sub(rb"(?m)^>(>*From )", rb"\1", source.content[start:end])
        yield Source(part_name(source.name, f"message {number}", ".eml"), content)


def opened(source: Source) -> tuple[Source, list[tuple[str, bytes]]]:
    """The message with its headers as metadata, and the name and content of each attachment."""
    try:
        message = _parse(source)
        metadata = {name: storable(str(message[name])) for name in ("from", "to", "subject") if message[name]}
        if sent := getattr(message["date"], "datetime", None):
            metadata["date"] = sent.date().isoformat()
        files = [
            (part.get_filename() or "attachment", _bytes(part))
            for part in _leaves(message)
            if not _is_body(part) and not _NO_DOCUMENT.match(part.get_content_type())
        ]
    except _FAULTS as error:
        raise InputError(_DAMAGED) from error
    return Source(source.name, source.content, metadata), files


def read(source: Source) -> str:
    try:
        message = _parse(source)
        if message.get_content_type() in ("multipart/encrypted", "application/pkcs7-mime"):
            raise InputError("The message is encrypted. Save a decrypted copy.")
        subject = "" if suffix_of(source.name).startswith(".mht") else str(message["subject"] or "")
        found = [_REPLY.sub("", subject, count=1), *map(_text, filter(_is_body, _leaves(message)))]
    except _FAULTS as error:
        raise InputError(_DAMAGED) from error
    return storable("\n\n".join(filter(None, map(str.strip, found))))


def _parse(source: Source) -> EmailMessage:
    return message_from_bytes(source.content.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)


def _leaves(part: Any) -> Iterator[Any]:
    if not part.is_multipart():
        yield part
    elif part.get_content_subtype() == "alternative":
        # The last is the fullest: a plain version may only say to look at the other.
        versions = [each for each in part.get_payload() if any(map(_is_body, each.walk()))]
        yield from _leaves(versions[-1]) if versions else ()
    else:
        for inner in part.get_payload():
            yield from _leaves(inner)


def _is_body(part: Any) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not part.is_attachment()


def _bytes(part: Any) -> bytes:
    return bytes(part.get_payload(decode=True) or b"")


def _text(part: Any) -> str:
    content, charset = _bytes(part), part.get_content_charset()
    if part.get_content_subtype() == "html":
        return text_of(decode(content, charset)) if charset else page_text(content)
    is_flowed = str(part.get_param("format", "")).lower() == "flowed"
    soft_break = "" if str(part.get_param("delsp", "")).lower() == "yes" else " "
    blocks = []
    lines = (_unquoted(line) for line in _LINK.sub("", decode(content, charset)).splitlines())
    for _, block in groupby(lines, key=lambda line: line[0]):
        text = "\n".join(line for _, line in block)
        blocks.append((re.sub(r"(?<!--) \n(?!\n)", soft_break, text) if is_flowed else text).strip())
    return "\n\n".join(filter(None, blocks))


def _unquoted(line: str) -> tuple[int, str]:
    text = _QUOTED.sub("", line, count=1)
    return line.count(">") - text.count(">"), text
