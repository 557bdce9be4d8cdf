"""Choosing a language, a method and its options in a form. templates/home/choices.html draws the fields."""

from werkzeug.datastructures import MultiDict

from lexdb.wsd.options import split_options


def method_and_options(form: MultiDict[str, str]) -> tuple[str | None, dict[str, str]]:
    """Pages send every method's options as METHOD.NAME fields. Scripts send `option` fields of NAME=VALUE."""
    method = form.get("method", "").strip().lower() or None
    options = {
        field.removeprefix(f"{method}."): value
        for field, value in form.items()
        if method and field.startswith(f"{method}.") and value.strip()
    }
    return method, options | split_options(form.getlist("option"))
