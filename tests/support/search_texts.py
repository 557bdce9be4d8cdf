"""Two small collections to search, tagged with each word's first sense."""

import io

from lexdb.services.ingest.submit import Upload, submit
from lexdb.workers.work import drain

NEWS = """year,Desk,text
1961,Law,The court heard the case. Two courts had refused it. An angry court fined the driver of a truck.
1961,Roads,A car hit a bus near the zoo. The automobile was new.
1975,Roads,"=1+1 <x>cars<y> 🚗 stood by an élite court, and a dog barked."
"""
FARM = "The dog chased a cat. A horse pulled the cart past the dog. The farmer fed his dog and sold a car."


def add(workspace, collection, name, text):
    upload = Upload(name, io.BytesIO(text.encode()))
    stored = submit(workspace, [upload], collection=collection, method="first-sense").documents
    drain(workspace, "test")
    return [document.id for document in stored]


def add_texts(workspace):
    add(workspace, "news", "news.csv", NEWS)
    add(workspace, "farm", "farm.txt", FARM)
    return workspace
