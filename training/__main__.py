"""`python -m training DATA WORK`. Run it again to resume."""

from pathlib import Path

import click
import torch

from lexdb.services.install.setup import set_up
from lexdb.services.workspace import Workspace
from lexdb.wsd.neural.model import SHIPPED
from training.corpus import Corpus
from training.rounds import make_large, make_small


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=Path)
@click.option(
    "--earlier", type=Path, default=SHIPPED, help="The models to start from.  [default: the shipped ones]"
)
@click.option("--small-only", is_flag=True, help="Stop before neural-large.")
@click.option("--threads", default=1, show_default=True)
def main(data: Path, work: Path, earlier: Path, small_only: bool, threads: int) -> None:
    """Train both models for another round, and write them to WORK/models. The package is left as it is.

    DATA holds the treebank, the gloss corpus and MASC, as the model card describes.
    """
    torch.set_num_threads(threads)
    workspace = Workspace()
    set_up(workspace)
    corpus = Corpus(workspace, data, earlier, work)
    small = make_small(corpus)
    if not small_only:
        make_large(corpus, small)


main()
