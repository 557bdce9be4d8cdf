"""Which methods can tag with a wordnet, and which does by default."""

from lexdb.errors import InputError
from lexdb.lang.languages import language_of
from lexdb.services.resources.extended_wordnet import without_additions
from lexdb.services.resources.linked_wordnet import LinkedLexicon
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.types import ENGLISH
from lexdb.wsd.info import DEFAULT_METHOD, DEFAULT_WITHOUT_MODEL, MethodInfo
from lexdb.wsd.registry import method_info


def method_for(lexicon: StoredLexicon, name: str | None) -> MethodInfo:
    if lexicon.language == ENGLISH:
        return method_info(name or DEFAULT_METHOD)
    is_read = language_of(lexicon.language).model is not None
    has_model = is_read and isinstance(without_additions(lexicon), LinkedLexicon)
    default = DEFAULT_METHOD if has_model else DEFAULT_WITHOUT_MODEL
    info = method_info(name or default)
    if info.any_language or (info.outside_english and has_model):
        return info
    if not info.outside_english:
        cause = "is for English only"
    else:
        cause = "needs a wordnet that is linked to WordNet 3.0" if is_read else "cannot read this language"
    raise InputError(f"The method {info.name} {cause}. Use {default}.")
