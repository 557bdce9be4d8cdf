"""Choosing among the loaded wordnets."""

from collections.abc import Mapping

from sqlalchemy import exists, func, select

from lexdb.db.tables.corrections import added_senses
from lexdb.db.tables.resources import resources
from lexdb.errors import InputError, LanguageError, NotFoundError, NotReadyError
from lexdb.lang.codes import language_tag
from lexdb.lang.offered import OFFERED, code_named, wordnet_language
from lexdb.services.resources import supplement
from lexdb.services.resources.catalogue import LANGUAGE_PART
from lexdb.services.resources.extended_wordnet import ExtendedLexicon, without_additions
from lexdb.services.resources.linked_wordnet import LINKED_COUNT, LinkedLexicon
from lexdb.services.resources.wordnet_reader import AnyRow, StoredLexicon
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH

WORDNET_30 = ("wordnet", "3.0")

# How many times a sense has been added to any version of each wordnet, edited or removed again.
_EDITS = (
    select(func.count() + func.count(added_senses.c.removed_at) + func.sum(added_senses.c.edits))
    .where(added_senses.c.inventory == resources.c.name)
    .scalar_subquery()
    .label("edits")
)
_SUPPLEMENTED = exists().where(resources.alias().c.kind == supplement.KIND).label("supplemented")
_WORDNETS = (
    select(resources, _EDITS, _SUPPLEMENTED).where(resources.c.kind == "wordnet").order_by(resources.c.id)
)


def get_lexicon(workspace: Workspace, lang: str = ENGLISH, *, may_load: bool = True) -> StoredLexicon:
    """The wordnet that a language code, a wordnet's name, or NAME:VERSION stands for.

    Among several, that is WordNet 3.0 or else the one loaded last. An offered language that is missing
    is left to `Workspace.supply`, and so loaded now everywhere but in the web app.
    """
    loaded, wanted = _wordnets(workspace), lang.strip().lower()
    matching = [row for row in loaded if row.language == wanted] or [
        row for row in loaded if wanted in (row.name.lower(), f"{row.name}:{row.version}".lower())
    ]
    if not matching:
        choices = ", ".join(f"{row.name}:{row.version} ({row.language})" for row in loaded) or "none"
        try:
            language = language_code(lang)
        except InputError as error:
            raise InputError(
                f"{lang[:60]!r} is not a language code or a loaded wordnet. Loaded: {choices}."
            ) from error
        # By tag, so that ar finds Standard Arabic (arb) and zh finds Mandarin (cmn).
        matching = [row for row in loaded if language_tag(row.language) == language_tag(language)]
        kept_as = wordnet_language(language)
        matching = matching or [row for row in loaded if row.language == kept_as]
        if not matching and language == ENGLISH:
            raise NotReadyError("WordNet is not loaded yet. Run `lexdb setup`, or wait for it to finish.")
        if not matching and may_load and kept_as in OFFERED:
            workspace.supply(LANGUAGE_PART + kept_as)
            return get_lexicon(workspace, lang, may_load=False)
        if not matching:
            raise LanguageError(
                f"No wordnet is loaded for {lang[:60]!r}. Try `lexdb load omw --lang {language}`. "
                f"Loaded: {choices}."
            ).about(kept_as)
    return _kept(workspace, max(matching, key=lambda row: ((row.name, row.version) == WORDNET_30, row.id)))


def list_lexicons(workspace: Workspace) -> list[StoredLexicon]:
    """Every loaded wordnet, in the order of loading."""
    return [_kept(workspace, row) for row in _wordnets(workspace)]


def run_selector(versions: Mapping[str, str]) -> str:
    """The `lang` that chooses the wordnet of a stored run, given the versions that the run records."""
    return next(
        f"{name}:{version}" for name, version in versions.items() if name not in ("lexdb", supplement.IN_RUNS)
    )


def get_lexicon_named(workspace: Workspace, inventory: str, version: str) -> StoredLexicon:
    """The wordnet that a stored label belongs to."""
    for row in _wordnets(workspace):
        if (row.name, row.version) == (inventory, version):
            return _kept(workspace, row)
    raise NotFoundError(f"The wordnet {inventory} {version} is not loaded. Load it with `lexdb load`.")


def language_code(lang: str) -> str:
    """The ISO 639-3 code for an ISO 639-1 or 639-3 code, a tag such as en-GB, or a language's name."""
    if named := code_named(lang):
        return named
    import langcodes

    try:
        return langcodes.Language.get(lang.strip(), normalize=False).to_alpha3()
    except (LookupError, ValueError) as error:
        raise InputError(f"{lang!r} is not a language code. Give one such as en or eng.") from error


def _wordnets(workspace: Workspace) -> list[AnyRow]:
    with workspace.database.read() as connection:
        return list(connection.execute(_WORDNETS))


def _kept(workspace: Workspace, row: AnyRow) -> StoredLexicon:
    def build() -> StoredLexicon:
        if row.counts.get(LINKED_COUNT):
            return LinkedLexicon(
                workspace.database, row, lambda: without_additions(get_lexicon_named(workspace, *WORDNET_30))
            )
        return StoredLexicon(workspace.database, row)

    base = workspace.keep(("lexicon", row.name, row.version), (row.id, row.checksum, row.loaded_at), build)
    with_supplement = bool(row.supplemented) and (row.name, row.version) == WORDNET_30
    if not (row.edits or with_supplement):
        return base
    return workspace.keep(
        ("extended lexicon", row.name, row.version),
        (base, row.edits, with_supplement),
        lambda: ExtendedLexicon(workspace.database, row, base, with_supplement=with_supplement),
    )
