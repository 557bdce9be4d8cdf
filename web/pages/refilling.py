"""Putting what was sent, and why it was refused, back into a rendered page's form."""

from urllib.parse import unquote, urlsplit

import lxml.html
from flask import request
from lxml.html import HtmlElement, builder
from werkzeug.datastructures import MultiDict

_MESSAGE_ID = "form-error"
_LEFT_ALONE = ("password", "file", "submit")


def refilled(page: str, message: str, field: str | None, address: str | None, offer: str = "") -> str:
    """`field` names the control at fault, and `address` is the page's own, for a reload.

    An `offer` is HTML that takes the message's place.
    """
    root = lxml.html.document_fromstring(page)
    sent = request.form if request.method == "POST" else request.args
    if any(file.filename for file in request.files.values()):
        message += " Choose the files again, as a browser does not keep them."
    notice = builder.P(_printable(message), builder.CLASS("notice bad"), role="alert", id=_MESSAGE_ID)
    if offer and not any(file.filename for file in request.files.values()):
        notice = lxml.html.fragment_fromstring(str(offer).strip())
    form = max(
        filter(_was_sent_here, root.iter("form")), key=lambda each: _likeness(each, sent), default=None
    )
    controls = (
        [] if form is None else form.xpath(".//*[@name][self::input or self::select or self::textarea]")
    )
    controls = [each for each in controls if each.get("type") != "hidden"]
    for control in controls:
        _fill(control, sent)
    for options in [] if form is None else form.xpath(".//fieldset[@data-method]"):
        for state in ("hidden", "disabled"):
            _switch(options, state, options.get("data-method") != sent.get("method"))
    if form is None or not controls:
        root.get_element_by_id("messages").append(notice)
    else:
        _show_at(form, next((each for each in controls if each.get("name") == field), None), notice)
    if address:
        root.set("data-address", address)
    return str(lxml.html.tostring(root, encoding="unicode", doctype="<!doctype html>"))


def _was_sent_here(form: HtmlElement) -> bool:
    action = urlsplit(form.get("action", ""))
    if form.get("method", "get").upper() != request.method:
        return False
    if request.method == "POST" and unquote(action.query) not in ("", unquote(request.query_string)):
        return False
    return unquote(action.path) in ("", request.script_root + request.path)


def _likeness(form: HtmlElement, sent: MultiDict[str, str]) -> int:
    return len(set(form.xpath(".//@name")) & set(sent))


def _fill(control: HtmlElement, sent: MultiDict[str, str]) -> None:
    kind, values = control.get("type"), sent.getlist(control.get("name", ""))
    if kind in ("checkbox", "radio"):
        _switch(control, "checked", control.get("value", "on") in values)
    elif kind in _LEFT_ALONE or not values:
        return
    elif control.tag == "select":
        for option in control.iter("option"):
            _switch(option, "selected", option.get("value", option.text) in values)
    else:
        form = next(control.iterancestors("form"))
        namesakes = form.xpath(".//*[@name=$name]", name=control.get("name", ""))
        value = _printable(dict(zip(namesakes, values, strict=False)).get(control, ""))
        if control.tag == "textarea":
            control.text = "\n" + value  # a browser drops the first line end
        else:
            control.set("value", value)


def _switch(element: HtmlElement, attribute: str, is_on: bool) -> None:
    element.attrib.pop(attribute, None)
    if is_on:
        element.set(attribute, "")


def _printable(text: str) -> str:
    """lxml holds no control characters."""
    return "".join(
        each if (each >= " " and each not in "\ufffe\uffff") or each in "\t\r\n" else " " for each in text
    )


def _show_at(form: HtmlElement, control: HtmlElement | None, notice: HtmlElement) -> None:
    """The message opens the form, or follows the part of it that holds the control at fault."""
    if control is None:
        form.insert(0, notice)
    else:
        control.attrib.update({"aria-invalid": "true", "aria-describedby": _MESSAGE_ID, "autofocus": ""})
        next(part for part in (control, *control.iterancestors()) if part.getparent() is form).addnext(notice)
    for details in (form if control is None else control).iterancestors("details"):
        details.set("open", "")
