"""Choosing a language, a method and its options in a form. templates/home/choices.html draws the fields."""

from werkzeug.datastructures import MultiDict

from lexdb.errors import InputError


def method_and_options(form: MultiDict[str, str]) -> tuple[str | None, dict[str, str]]:
    """Pages send every method's options as METHOD.NAME fields. Scripts send `option` fields of NAME=VALUE."""
    method = form.get("method", "").strip().lower() or None
    options = {
        field.removeprefix(f"{method}."): value
        for field, value in form.items()
        if method and field.startswith(f"{method}.") and value.strip()
    }
    for pair in form.getlist("option"):
        name, sign, value = pair.partition("=")
        if not sign:
            raise InputError(f"Write a method's option as NAME=VALUE, not {pair!r}.")
        options[name] = value
    return method, options
