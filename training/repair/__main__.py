"""`python -m training.repair DATA OUT`."""

from pathlib import Path

import click
from safetensors.numpy import save_file

from lexdb.services.install.setup import open_workspace
from lexdb.services.tagging.tagger import get_tagger
from lexdb.wsd.repair.usage import Usage
from training.repair.examples import examples, texts
from training.repair.network import train
from training.repair.usage import write_usage


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=Path)
def main(data: Path, out: Path) -> None:
    """Write the table of usage and the English network to OUT. DATA holds the treebank and MASC."""
    out.mkdir(parents=True, exist_ok=True)
    write_usage(out / "usage.npz")
    tagger, usage = get_tagger(open_workspace()), Usage(out / "usage.npz")
    network = train([each for text in texts(data, tagger.lexicon) for each in examples(*text, tagger, usage)])
    weights = {name: each.half().numpy() for name, each in network.state_dict().items()}
    save_file(weights, out / "english.safetensors")


main()
