"""`python -m training.multilingual DATA WORK`. Run it again to resume."""

from pathlib import Path

import click
import torch

from lexdb.lang.languages import MULTILINGUAL
from lexdb.services.install.setup import set_up
from lexdb.services.workspace import Workspace
from lexdb.wsd.neural.model import SHIPPED
from training.corpus import Corpus
from training.multilingual.calibrate import calibrate
from training.multilingual.examples import LISTS, PARTS, Examples, Reading, joined
from training.multilingual.export import write_head
from training.multilingual.head import describe_synsets, train_head
from training.multilingual.topics import train_topics

_EPOCHS = 5


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=Path)
@click.option("--threads", default=1, show_default=True)
def main(data: Path, work: Path, threads: int) -> None:
    """Train the head for languages other than English, and write it to WORK/models.

    DATA holds the treebank, as the model card describes.
    """
    torch.set_num_threads(threads)
    workspace = Workspace()
    set_up(workspace)
    corpus = Corpus(workspace, data, SHIPPED, work)
    reading, folder = Reading(corpus), work / "models" / MULTILINGUAL
    if not (folder / "manifest.json").exists():
        examples = joined(map(reading.examples, PARTS))
        in_text = len(examples.rows) - len(reading.examples(LISTS).rows)
        descriptions = corpus.once("multilingual-synsets", lambda: describe_synsets(corpus, reading.encoder))
        head = train_head(examples, descriptions, _EPOCHS)
        topics = train_topics(head, Examples._make(column[:in_text] for column in examples))
        write_head(head, topics, examples, corpus.synsets, folder)
    calibrate(reading, folder)


main()
