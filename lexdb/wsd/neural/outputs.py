"""What the small encoder's head gives for each token, column by column."""

from lexdb.lang.en.tags import TAGS

WIDTH = 384

MEANING = slice(0, WIDTH)  # its dot product with a sense's vector scores that sense
TAG_LOGITS = slice(WIDTH, WIDTH + len(TAGS))
JOINS = WIDTH + len(TAGS)  # the log odds that the token continues a multiword or a name
UNLISTED = JOINS + 1  # the score of "no sense fits", which competes with those of the word's senses
LITERAL = JOINS + 2  # the same for a multiword: its words are meant one by one
COLUMNS = JOINS + 3
