"""A miniature release of FrameNet, in the tiny wordnet's words."""

import re
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from lexdb.services.install.kinds import Request, load

_SPACE = 'xmlns="http://framenet.icsi.berkeley.edu"'
BOUGHT = [
    "[Buyer Zoë] [bought] [Goods a <b> & a car] .",
    *(f"[Buyer We] [buy] [Goods {number} eggs] a week ." for number in range(2, 12)),
]
# Each frame's definition, its elements, and its units with their definitions and examples.
FRAMES = {
    "Commerce_buy": (
        "A <fen>Buyer</fen> pays for <fen>Goods</fen>.\n"
        "<ex></ex><ex><fex name='Buyer'>Al</fex> <t>bought</t>\nit.</ex>",
        {"Place": "Peripheral", "Buyer": "Core", "Goods": "Core"},
        {"buy.v": ("FN: get in return for money", *BOUGHT), "shop (for).v": ("FN: look for goods",)},
    ),
    "Commerce_sell": (
        "A seller hands over goods for money.",
        {"Seller": "Core"},
        {"sell.v": ("FN: hand over in return for money", "[Seller The farmer] [sold] his horse .")},
    ),
    "Commerce_goods-transfer": (
        "Goods change hands.",
        {},
        {"sell.v": ("FN: exchange goods for money",), "for.prep": ("FN: in return for",)},
    ),
    "Commerce_scenario": ("All of a sale.", {}, {}),
    "Vehicle": (
        "A means of transport.",
        {"Vehicle": "Core"},
        {
            "car.n": ("FN: a road vehicle with an engine", "She drove her [Vehicle [car]] home ."),
            "truck.n": ("FN: a large road vehicle that carries goods",),
            "bus.n": ("FN: a large vehicle that carries passengers by road",),
        },
    ),
    "Natural_features": (
        "A part of the landscape.",
        {},
        {
            "bank [of water].n": ("FN: the sloping land beside a river", "Reeds grow on the far [bank] ."),
            "river.n": ("FN: a large natural stream of water",),
        },
    ),
    "Businesses": (
        "A firm.",
        {},
        {"bank.n": ("FN: a company that takes deposits and makes loans", "The [bank] cut its rates .")},
    ),
}
RELATIONS = [
    ("Perspective_on", "Commerce_goods-transfer", "Commerce_buy"),
    ("Perspective_on", "Commerce_goods-transfer", "Commerce_sell"),
    ("Subframe", "Commerce_scenario", "Commerce_goods-transfer"),
    ("Using", "Left_out", "Vehicle"),
]


def write_framenet(folder):
    for name in ("frame", "lu"):
        (folder / name).mkdir(parents=True)
    numbers = count(100)
    for number, (name, (definition, elements, units)) in enumerate(FRAMES.items(), 1):
        parts = [_definition(f"<def-root>{definition}</def-root>")]
        parts += [
            f'<FE name="{each}" coreType="{kind}">{_definition(f"The {each}.")}</FE>'
            for each, kind in elements.items()
        ]
        for unit, (meaning, *examples) in units.items():
            id_ = next(numbers)
            parts.append(f'<lexUnit name="{unit}" ID="{id_}">{_definition(meaning)}</lexUnit>')
            sentences = "".join(f"<subCorpus>{_sentence(each)}</subCorpus>" for each in examples)
            _write(folder / f"lu/lu{id_}.xml", f"<lexUnit {_SPACE}><valences/>{sentences}</lexUnit>")
        parts.append(f'<lexUnit name="dog.n" ID="{next(numbers)}" status="Problem"/>')
        _write(
            folder / f"frame/{name}.xml",
            f'<frame name="{name}" ID="{number}" {_SPACE}>{"".join(parts)}</frame>',
        )
    relations = "".join(
        f'<frameRelationType name="{kind}"><frameRelation superFrameName="{parent}" subFrameName="{child}"/>'
        "</frameRelationType>"
        for kind, parent, child in RELATIONS
    )
    _write(folder / "frRelation.xml", f"<frameRelations {_SPACE}>{relations}</frameRelations>")
    return folder


def load_miniature_framenet(workspace):
    with TemporaryDirectory() as folder:
        return load(workspace, "framenet", Request(write_framenet(Path(folder))))


def _write(path, xml):
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n', encoding="utf-8")


def _definition(text):
    return f"<definition>{escape(text)}</definition>"


def _sentence(marked):
    """`[Element words]` fills an element, and `[word]` is the unit."""
    text, opened, layers = "", [], {"FE": '<label name="Place" itype="INI" feID="1"/>', "Target": ""}
    for piece in re.split(r"(\[(?:[A-Z]\w+ )?|\])", marked):
        if piece.startswith("["):
            opened.append((piece[1:].strip(), len(text)))
        elif piece == "]":
            name, start = opened.pop()
            label = f'<label start="{start}" end="{len(text) - 1}" name="{name or "Target"}"/>'
            layers["FE" if name else "Target"] += label
        else:
            text += piece
    tags = '<layer rank="1" name="BNC"><label start="0" end="1" name="NN1"/></layer>'
    annotation = "".join(f'<layer name="{name}">{labels}</layer>' for name, labels in layers.items())
    annotations = "".join(f"<annotationSet>{each}</annotationSet>" for each in (tags, annotation))
    return f'<sentence ID="1"><text>{escape(text)}</text>{annotations}</sentence>'
