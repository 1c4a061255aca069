"""Pages as a PDF file."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO

import pydyf  # type: ignore[import-untyped]

from rummoli.printing.lettering import ENCODING, width_of
from rummoli.printing.poster import HEIGHT, WIDTH
from rummoli.printing.shapes import Group, Page, Part, Shape, Text, figures

POINTS_PER_MM = 72 / 25.4

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_FONT = {
    "Type": "/Font",
    "Subtype": "/Type1",
    "BaseFont": "/Times-Bold",
    "Encoding": "/WinAnsiEncoding",
}


def pdf(pages: Sequence[Page], title: str) -> bytes:
    """The pages all show the same board, which is stored once."""
    document = pydyf.PDF()
    document.info["Title"] = pydyf.String(title)
    # The sheets only meet if none is shrunk to fit.
    document.catalog["ViewerPreferences"] = pydyf.Dictionary(
        {"PrintScaling": "/None", "Duplex": "/Simplex"}
    )

    def added(thing: pydyf.Object) -> bytes:
        document.add_object(thing)
        return bytes(thing.reference)

    fonts = {"Font": pydyf.Dictionary({"Times": added(pydyf.Dictionary(_FONT))})}
    form = {
        "Type": "/XObject",
        "Subtype": "/Form",
        "BBox": pydyf.Array([-WIDTH / 2, -HEIGHT / 2, WIDTH / 2, HEIGHT / 2]),
        "Resources": pydyf.Dictionary(fonts),
    }
    board = added(pydyf.Stream(["1 j", *_drawn(pages[0].board.parts)], form, compress=True))
    resources = pydyf.Dictionary(fonts | {"XObject": pydyf.Dictionary({"Board": board})})
    for page in pages:
        size = [page.width * POINTS_PER_MM, page.height * POINTS_PER_MM]
        entries = {
            "Type": "/Page",
            "Parent": document.pages.reference,
            "MediaBox": pydyf.Array([0, 0, *size]),
            "Resources": resources,
            "Contents": added(pydyf.Stream(_contents(page), compress=True)),
        }
        document.add_page(pydyf.Dictionary(entries))
    file = BytesIO()
    document.write(file)
    return file.getvalue()


def _contents(page: Page) -> list[str]:
    millimetres_down = (POINTS_PER_MM, 0, 0, -POINTS_PER_MM, 0, page.height * POINTS_PER_MM)
    return [
        f"q {_transform(millimetres_down)}",
        f"q {figures(*page.window)} re W n {_transform(page.board.matrix)} /Board Do Q",
        *_drawn(page.marks),
        "Q",
    ]


def _drawn(parts: Iterable[Part]) -> Iterator[str]:
    for part in parts:
        match part:
            case Shape():
                if part.fill:
                    yield f"{_colour(part.fill)} rg"
                if part.stroke:
                    dash = figures(part.dash) if part.dash else ""
                    yield f"{_colour(part.stroke)} RG {figures(part.width)} w [{dash}] 0 d"
                yield from (f"{figures(*ns)} {_OPERATORS[verb]}" for verb, ns in part.outline)
                yield "f" if not part.stroke else "B" if part.fill else "S"
            case Text():
                left = figures(-part.size * width_of(part.text) / 2)
                letters = part.text.encode(ENCODING, "replace").hex()
                yield f"BT {_colour(part.colour)} rg /Times {figures(part.size)} Tf"
                yield f"1 0 0 -1 {left} 0 Tm <{letters}> Tj ET"
            case Group():
                yield f"q {_transform(part.matrix)}"
                yield from _drawn(part.parts)
                yield "Q"


def _transform(matrix: Iterable[float]) -> str:
    return f"{figures(*matrix, places=5)} cm"


def _colour(code: str) -> str:
    return figures(*(byte / 255 for byte in bytes.fromhex(code[1:])))
