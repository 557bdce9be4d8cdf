"""How much input may hold. docs/guide/files.md states these."""

from lexdb.errors import LimitError

MB = 2**20

MAX_FILE_BYTES = 100 * MB  # any file but an archive; also the markup inside an office file or a book
MAX_CHARACTERS = 100_000_000  # of one document
MAX_CELLS = 10_000_000  # of one table
MAX_NESTING = 3  # archives inside one another
# These count over a whole upload or command, so that many small archives cannot add up to more.
MAX_MEMBERS = 50_000
MAX_UNPACKED_BYTES = 2000 * MB
MAX_PARTS = 500_000  # documents cut from tables and corpora


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(f"The file is over {MAX_FILE_BYTES // MB} MB. Split it into smaller ones.")


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise LimitError(f"The table has over {MAX_CELLS:,} cells. Split it into smaller ones.")


def too_many_parts() -> LimitError:
    return LimitError(f"Tables may hold {MAX_PARTS:,} rows in all. Send them in smaller parts.")


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise LimitError(f"The text is over {MAX_CHARACTERS:,} characters. Split it into smaller files.")
