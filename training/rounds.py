"""One round for each model: train, export, and fit its linear models. Its manifest is complete only then."""

from lexdb.wsd.neural import base_models
from lexdb.wsd.neural.analyser import Analyser
from lexdb.wsd.neural.encoder import Encoder
from lexdb.wsd.neural.large import merged_graph
from lexdb.wsd.neural.model import Model
from lexdb.wsd.neural.small import Scorer
from training import calibrate, export, recipes, start
from training.corpus import Corpus
from training.learner import Learner

SMALL_EVIDENCE = ("product", "cosine")
LARGE_EVIDENCE = ("large product", "large cosine")
SHARED_EVIDENCE = ("other uses", "topic", "frequency")
# Below this chance a word, a name or a multiword is not tagged. Set on the development sets.
LEAST_CHANCE = {"words": 0.25, "names": 0.78, "multiwords": 0.72}


def make_small(corpus: Corpus) -> Learner:
    folder = corpus.folder / "models/neural"
    learner = recipes.train_small(corpus)
    corpus.once("exported", lambda: export.export_small(learner, corpus, folder))
    export.write_manifest(folder, base_models.SMALL, {"least chance": LEAST_CHANCE})
    model = Model(folder)
    coefficients = model.manifest["coefficients"] = calibrate.fit_judges(corpus, model)
    scorer, names = Scorer(corpus.lexicon, model, {}), (*SMALL_EVIDENCE, *SHARED_EVIDENCE)
    coefficients["senses"] = calibrate.fit_senses(corpus, Analyser(corpus.lexicon, model), scorer, names)
    export.write_manifest(
        folder, base_models.SMALL, {"least chance": LEAST_CHANCE, "coefficients": coefficients}
    )
    return learner


def make_large(corpus: Corpus, small: Learner) -> None:
    models = corpus.folder / "models"
    export.export_large(recipes.train_large(corpus, small), models / "neural-large")
    model = Model(models / "neural")
    encoder = Encoder(merged_graph(*start.large_weights(models), int8=True), model.cutter)
    scorer, names = (
        Scorer(corpus.lexicon, model, {}, encoder),
        (*SMALL_EVIDENCE, *LARGE_EVIDENCE, *SHARED_EVIDENCE),
    )
    senses = calibrate.fit_senses(corpus, Analyser(corpus.lexicon, model), scorer, names)
    export.write_manifest(models / "neural-large", base_models.LARGE, {"coefficients": {"senses": senses}})
