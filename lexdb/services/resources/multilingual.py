"""The multilingual model, fetched and prepared on first use."""

from typing import TYPE_CHECKING

from lexdb.lang.languages import MULTILINGUAL
from lexdb.services.resources.crossing import get_word_forms
from lexdb.services.resources.extended_wordnet import without_additions
from lexdb.services.resources.models import ModelCache
from lexdb.services.resources.sources.hugging_face import model_file
from lexdb.services.resources.wordnets import WORDNET_30, get_lexicon_named
from lexdb.services.workspace import Workspace
from lexdb.types import Lexicon, Progress, no_progress
from lexdb.wsd.method import Arrays, Pretrained

if TYPE_CHECKING:
    from lexdb.wsd.multilingual.encoder import MultilingualEncoder
    from lexdb.wsd.multilingual.evidence import Evidence

BASE = Pretrained(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    {
        "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        "sentencepiece.bpe.model": "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865",
    },
    "LEXDB_MULTILINGUAL_MODEL",
)


def get_encoder(workspace: Workspace, progress: Progress = no_progress) -> "MultilingualEncoder":
    from lexdb.wsd.multilingual.encoder import MultilingualEncoder, build_encoder

    def build() -> Arrays:
        settings = workspace.settings
        files = [model_file(settings, BASE, name, progress) for name in BASE.checksums]
        progress("Preparing the multilingual model", 0, None)
        return build_encoder(*files)

    def load() -> MultilingualEncoder:
        english = without_additions(get_lexicon_named(workspace, *WORDNET_30))
        models = ModelCache(workspace, english, progress)
        return MultilingualEncoder(models.model("multilingual-encoder", [BASE.revision], build))

    return workspace.keep("multilingual encoder", BASE.revision, load)


def get_evidence(workspace: Workspace, lexicon: Lexicon, progress: Progress = no_progress) -> "Evidence":
    from lexdb.wsd.multilingual.evidence import Evidence
    from lexdb.wsd.multilingual.head import Head
    from lexdb.wsd.neural.model import shipped

    def build() -> Evidence:
        encoder = get_encoder(workspace, progress)
        head = workspace.keep("multilingual head", encoder, lambda: Head(encoder, shipped(MULTILINGUAL)))
        return Evidence(lexicon, get_word_forms(workspace, lexicon), head)

    return workspace.keep(("multilingual evidence", lexicon.inventory, lexicon.version), lexicon, build)
