"""Training the head, and a vector for each synset, to name a word's synset among all of WordNet's."""

import time
from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lexdb.text.tokens import token_spans
from lexdb.types import Synset, Vectors
from lexdb.wsd.multilingual.encoder import MultilingualEncoder
from lexdb.wsd.multilingual.features import CLASSES
from lexdb.wsd.neural.flat import unit
from lexdb.wsd.neural.model import shipped
from lexdb.wsd.neural.rows import WORDNET_ROWS
from training.corpus import Corpus
from training.inventory import supersense_numbers
from training.multilingual.examples import Examples

WIDTH = 192
_HIDDEN = 1024
_BATCH = 1024
_RIVALS = 2000  # synsets drawn for each batch, which stand in for all of them
_USUAL = 150  # uses of a synset, beyond which each counts for less: the proceedings harp on a few


class Head(nn.Module):
    def __init__(self, features: Tensor, descriptions: Tensor) -> None:
        """`features` is a sample, by which to standardise."""
        super().__init__()
        self.mean, self.spread = features.mean(0), features.std(0)
        self.descriptions = descriptions
        self.hidden = nn.Linear(features.shape[1], _HIDDEN)
        self.out = nn.Linear(_HIDDEN, WIDTH + len(CLASSES))
        self.direct = nn.Linear(features.shape[1], WIDTH + len(CLASSES), bias=False)
        # A synset's vector ends in its bias. Most have no example, and get it from their description alone.
        self.described = nn.Linear(descriptions.shape[1], WIDTH + 1)
        self.own = nn.Embedding(len(descriptions), WIDTH + 1, sparse=True)
        nn.init.zeros_(self.own.weight)

    def forward(self, features: Tensor) -> Tensor:
        given = (features - self.mean) / self.spread
        hidden = functional.dropout(self.hidden(given).relu(), 0.15, self.training)
        outputs: Tensor = self.out(hidden) + self.direct(given)
        return outputs

    def vectors(self, rows: Tensor) -> Tensor:
        vectors: Tensor = self.described(self.descriptions[rows]) + self.own(rows)
        return vectors

    def loss(self, batch: Sequence[Tensor], drawn_with: Tensor) -> Tensor:
        features, classes, rows, chances = batch
        outputs = self(features.float())
        has_sense = rows[:, 0] >= 0
        rows, chances, meanings = rows[has_sense].long(), chances[has_sense], outputs[has_sense, :WIDTH]
        drawn = (torch.rand(len(drawn_with)) < drawn_with).nonzero()[:, 0]
        needed, places = torch.cat([drawn, rows.clamp(min=0).flatten()]).unique(return_inverse=True)
        vectors = self.vectors(needed)
        of_drawn, of_own = vectors[places[: len(drawn)]], vectors[places[len(drawn) :].view_as(rows)]
        own = (of_own[..., :-1] * meanings[:, None]).sum(2).float() + of_own[..., -1]
        own = own.masked_fill(rows < 0, -1e4)
        rivals = (meanings @ of_drawn[:, :-1].T).float() + (of_drawn[:, -1] - drawn_with[drawn].log())
        # A word's own senses are counted exactly, so not again among the drawn ones.
        columns = torch.full((len(drawn_with) + 1,), len(drawn)).index_put((drawn,), torch.arange(len(drawn)))
        rivals = functional.pad(rivals, (0, 1), value=-1e4).scatter(1, columns[rows], -1e4)
        totals = torch.logaddexp(own.logsumexp(1), rivals.logsumexp(1))
        # Totals are held near one, so that a score is a log chance even with only a few synsets in view.
        senses = ((chances * (totals[:, None] - own)).sum() + 0.1 * totals.square().sum()) / len(features)
        loss: Tensor = senses + functional.cross_entropy(outputs[:, WIDTH:].float(), classes.long())
        return loss


def describe_synsets(corpus: Corpus, encoder: MultilingualEncoder) -> Vectors:
    """Each synset's English vector, the pieces of its words and its gloss, its supersense and its count."""
    synsets = corpus.synsets[:WORDNET_ROWS]
    uses: Counter[str] = Counter()
    weights: Counter[tuple[str, str]] = Counter()
    for sense in corpus.lexicon.all_senses():
        uses[sense.synset] += sense.count
        weights[sense.synset, sense.lemma] = sense.count

    def bag(text: str) -> Vectors:
        pieces = [piece for span in token_spans(text) for piece in encoder.split(text[slice(*span)])]
        mean: Vectors = encoder.embed(pieces or encoder.split("")).mean(axis=0)
        return mean

    def of_words(synset: Synset) -> Vectors:
        shares = np.sqrt([weights[synset.id, word.lower()] + 1 for word in synset.words], dtype=np.float32)
        return shares @ unit(np.array([bag(word.replace("_", " ")) for word in synset.words]))

    english = shipped("neural").senses
    parts = [
        english["vectors"][:WORDNET_ROWS] * english["scales"][:WORDNET_ROWS, None],
        np.array(list(map(of_words, synsets))),
        np.array([bag(synset.gloss) for synset in synsets]),
    ]
    supersenses = supersense_numbers(synsets)
    return np.column_stack(
        [
            *(unit(part - part.mean(axis=0)) * 6 for part in parts),
            np.eye(supersenses.max() + 1)[supersenses] * 3,
            np.log1p([uses[synset.id] for synset in synsets]),
        ]
    ).astype(np.float32)


def train_head(examples: Examples, descriptions: Vectors, epochs: int) -> Head:
    torch.manual_seed(0)
    columns = [torch.from_numpy(column) for column in examples]
    head = Head(columns[0][:: len(columns[0]) // 20_000 + 1].float(), torch.from_numpy(descriptions))
    best = columns[2][:, 0].long()
    uses = torch.bincount(best[best >= 0], minlength=len(descriptions)).float()
    shares = torch.where(best >= 0, (_USUAL / uses[best]).sqrt(), 0.5)
    order = torch.cat([(torch.rand(len(best)) < shares).nonzero()[:, 0] for _ in range(epochs)])
    batches = order[torch.randperm(len(order))].split(_BATCH)
    drawn_with = (uses + 0.3) ** 0.6
    drawn_with = (drawn_with * _RIVALS / drawn_with.sum()).clamp(max=1)
    dense = [weight for name, weight in head.named_parameters() if name != "own.weight"]
    optimisers = [
        torch.optim.AdamW(dense, lr=1.5e-3, weight_decay=0.1, betas=(0.9, 0.98), fused=True),
        torch.optim.SGD([head.own.weight], lr=1.0),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min((step + 1) / 50, 1 - step / len(batches)))
        for each in optimisers
    ]
    for step, batch in enumerate(batches):
        with torch.autocast("cpu", torch.bfloat16):
            loss = head.loss([column[batch] for column in columns], drawn_with)
        loss.backward()
        nn.utils.clip_grad_norm_(dense, 2.0)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        if step % 100 == 0:
            print(f"{time.strftime('%X')} step {step} of {len(batches)}: {loss.item():.3f}", flush=True)
    return head.eval()
