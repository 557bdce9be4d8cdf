"""Parts of a route."""

from urllib.parse import quote

from werkzeug.routing import BaseConverter, IntegerConverter


class IdConverter(IntegerConverter):
    """`<int:...>`, kept to what a database column can hold."""

    regex = r"1?[0-9]{1,9}"  # past a `max`, Werkzeug answers 405 if another method shares the path


class TextConverter(BaseConverter):
    """`<text:...>`: a word, key or name, which may hold a slash anywhere. PostgreSQL cannot look up a NUL."""

    regex = r"[^\x00]+?"
    part_isolating = False
    weight = 200

    def to_url(self, value: str) -> str:
        return quote(value, safe=":")
