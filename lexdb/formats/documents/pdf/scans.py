"""Recognising the text of a page from its picture. The models come with RapidOCR, and load at first use."""

import math
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache
from statistics import mean, median
from typing import Any

from lexdb.errors import InputError
from lexdb.formats.documents.pdf.lines import Line, Page, rows_of

# Gives the recognised pages of a PDF that have these indexes.
Scans = Callable[[bytes, Sequence[int]], Mapping[int, Page]]

_LONGEST_SIDE = 2000  # pixels: about 180 to the inch on a letter page
_LEGIBLE, _SURE = 0.5, 0.85  # the model's confidence in a line, and in a page that is the right way up
_PDFIUM = threading.Lock()  # it is not safe between threads


@contextmanager
def opened(content: bytes) -> Iterator[Any]:
    import pypdfium2

    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError("The PDF is encrypted. Save a copy without the password.") from error
        raise InputError("The PDF is damaged or incomplete. Fetch or save it again.") from error


def recognise_pages(content: bytes, indexes: Sequence[int]) -> dict[int, Page]:
    return {index: recognise(content, index) for index in indexes}


def recognise(content: bytes, index: int) -> Page:
    import numpy as np

    with opened(content) as document, closing(document[index]) as page:
        scale = _LONGEST_SIDE / max(page.get_size())
        picture = page.render(scale=scale).to_numpy().copy()
    if picture.min() == picture.max():
        return Page([], picture.shape[0] / scale)
    found = _boxes(picture)
    # Sideways, lines are tall and the model turns each to the left by itself. Upside down, it is unsure.
    is_sideways = sum(_height(box) > 1.5 * math.dist(box[0], box[1]) for box, _, _ in found) > len(found) / 2
    if is_sideways or _confidence(found) < _SURE:
        turned = np.rot90(picture, (1 if _confidence(found) >= _SURE else 3) if is_sideways else 2).copy()
        again = _boxes(turned)
        if is_sideways or _confidence(again) > _confidence(found) + 0.1:
            picture, found = turned, again
    return Page(
        _lines([(box / scale, text) for box, text, score in found if score >= _LEGIBLE]),
        picture.shape[0] / scale,
    )


def _boxes(picture: Any) -> list[tuple[Any, str, float]]:
    result = _engine()(picture)
    texts = getattr(result, "txts", None)
    return (
        [each for each in zip(result.boxes, texts, result.scores, strict=True) if each[1].strip()]
        if texts
        else []
    )


def _confidence(found: Sequence[tuple[Any, str, float]]) -> float:
    return mean(float(score) for _, _, score in found) if found else 1


def _height(box: Any) -> float:
    return math.dist(box[0], box[3])


def _slope(box: Any) -> float:
    return math.atan2(box[1][1] - box[0][1], box[1][0] - box[0][0])


def _lines(found: Sequence[tuple[Any, str]]) -> list[Line]:
    if not found:
        return []
    long = [(box, text) for box, text in found if len(text) >= 20] or found
    skew = median(_slope(box) for box, _ in long)
    usual_height = median(_height(box) for box, _ in long) or 1
    usual_width = median(math.dist(box[0], box[1]) / len(text) for box, text in long) or 1
    lines = []
    for box, text in found:
        if len(text) > 3 and (
            abs(_slope(box) - skew) > 0.2 or _height(box) > 1.5 * math.dist(box[0], box[1])
        ):
            continue  # a watermark, or a stamp along the edge
        # A box's height varies with its letters, so it counts only if it is far from usual.
        size = _height(box) / usual_height
        if len(text) >= 15 and not text.isupper():
            size = min(size, 1.0) if size < 1.4 else size
            size = (
                0.8
                if size < 0.9 and math.dist(box[0], box[1]) / len(text) < 0.87 * usual_width
                else max(size, 1.0)
            )
        elif size < 1.4:
            size = 1.0
        x, y = box[:, 0] + skew * box[:, 1], box[:, 1] - skew * box[:, 0]
        inset = 0.2 * _height(box)  # the boxes are loose
        points = 0.75 * usual_height * size
        lines.append(
            Line(
                text.strip(),
                float(x.min() + inset),
                float(x.max() - inset),
                float(y.mean() + 0.3 * points),
                points,
            )
        )
    return [line for row in rows_of(lines) for line in row]


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "error",
            "Global.text_score": 0.0,
            "Global.use_cls": False,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )
