"""Short texts with metadata in the tiny wordnet's words, and plain ways to count in them."""

import csv
import io
import random
import re

from lexdb.services.documents.export import stored_tags
from lexdb.services.documents.reader import document_text
from lexdb.services.documents.stored import list_documents
from lexdb.services.search.fields import save_field
from tests.support.search_texts import add

STORY = (
    "We the people don't sell ice cream. The old car, the new big truck and the bus chased a Dog. "
    "We, the people, are free. Freedom is good! So say we. The people gave up. Why?"
)


def _sentence(chance, year):
    things = (
        ["horse"] * (1990 - year) + ["car"] * (year - 1890) + ["dog", "cat", "truck", "bank", "farmer"] * 15
    )
    first, second = chance.choices(things, k=2)
    quality, verb = chance.choice(["", "old ", "new ", "big old "]), chance.choice(["saw", "chased", "sold"])
    ending = chance.choice(["", ", and the child ate ice cream", " near the river"])
    return f"The {quality}{first} {verb} a {second}{ending}."


def add_speeches(workspace):
    chance, table = random.Random(1), io.StringIO()
    rows = csv.writer(table)
    rows.writerow(["Year", "party", "date", "share", "text"])
    for number, year in enumerate(range(1901, 1981, 4)):
        text = " ".join(_sentence(chance, year) for _ in range(chance.randint(4, 12)))
        date = ["unknown", str(year), f"March {year}"][number] if number < 3 else f"{number + 5}/03/{year}"
        rows.writerow(
            [year if number != 7 else "", ["Red", "Blue", "red", "Green"][number % 4], date, number / 8, text]
        )
    add(workspace, "speeches", "speeches.csv", table.getvalue())
    add(workspace, "stories", "story.txt", STORY)
    save_field(workspace, "Pets", ["animal.n.01"], ["horse.n.01"])
    save_field(workspace, "rides", ["vehicle.n.01", "horse", "dog.n.01"])
    return workspace


def read_speeches(workspace):
    """For each: its metadata, and its sentences as lists of (text, lemma, sense), a multiword as one."""
    found = []
    for document in reversed(list_documents(workspace, collection="speeches").items):
        text = "".join(document_text(workspace, document.id))
        senses = {tag.start: tag.sense for tag in stored_tags(workspace, [document.id])}
        sentences = [[]]
        for word in re.finditer(r"ice cream|\w+|\.", text):
            if word[0] == ".":
                sentences.append([])
            else:
                sense = senses.get(word.start())
                sentences[-1].append((word[0], sense.lemma if sense else word[0].lower(), sense))
        found.append((document.metadata, sentences))
    return found
