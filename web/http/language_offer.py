"""The offer to load a language and go on in it. static/js/language.js brings it to life."""

from typing import Any

from flask import render_template
from markupsafe import Markup

from lexdb.errors import LanguageError, LexdbError
from lexdb.services.accounts.users import admin_names
from lexdb.services.install.languages import active_load
from lexdb.services.jobs.presence import live_workers
from lexdb.services.jobs.status import Job, list_failures
from lexdb.services.resources.languages import find_language
from lexdb.web.http.context import workspace


def offer(language: str, opening: str = "", then: str | None = None) -> Markup:
    """Once the language is there, it posts to `then`, or else sends the page's form again."""
    choice = find_language(workspace(), language)
    if choice is None:
        return Markup()
    job = active_load(workspace(), choice.language)
    context = {"choice": choice, "opening": opening, "then": then, **loading_context(job)}
    return Markup(render_template("languages/offer.html", admins=admin_names(workspace()), **context))


def offer_for(error: LexdbError) -> Markup:
    """Empty unless another language would mend the error."""
    if not isinstance(error, LanguageError):
        return Markup()
    return offer(
        error.language, "This text is not in the chosen language. It seems to be in" if error.detected else ""
    )


def loading_context(job: Job | None) -> dict[str, Any]:
    if job is None:
        return {}
    failure = next((each.reason for each in list_failures(workspace(), job.id).items), "")
    return {"loading": job, "failure": failure, "has_worker": bool(live_workers(workspace()))}


def language_detail(error: LanguageError) -> dict[str, Any]:
    """For a script: the `lang` to send, and whether it has to be loaded first."""
    choice = find_language(workspace(), error.language)
    is_loaded = bool(choice and choice.loaded)
    return {
        "language": choice.language if choice else error.language,
        "loaded": is_loaded,
        "loadable": bool(choice) and not is_loaded,
    }
