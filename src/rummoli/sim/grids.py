"""Columns of text, with a stack of cells under each heading for every report."""

from collections.abc import Iterable, Sequence

from rummoli.sim.headings import letter

WIDTH = 80
_GAP = "  "
Column = tuple[str, list[list[str]]]


def grid(corner: str, labels: Iterable[str], columns: Sequence[Column]) -> list[str]:
    """Columns that do not fit go into another grid below."""
    rows, fitting = list(labels), len(columns)
    while len((lines := _lines(corner, rows, columns[:fitting]))[0]) > WIDTH and fitting > 1:
        fitting -= 1
    below = ["", *grid(corner, rows, columns[fitting:])] if columns[fitting:] else []
    return [line.rstrip() for line in (*lines, *below)]


def _lines(corner: str, labels: list[str], columns: Sequence[Column]) -> list[str]:
    blocks = [_block(heading, stacks) for heading, stacks in columns]
    heads = len(blocks[0]) - len(labels)
    first = [corner, *[""] * (heads - 1), *labels]
    side = [label.ljust(max(map(len, first))) for label in first]
    lines = [f" {_GAP}".join(row) for row in zip(side, *blocks, strict=True)]
    return [*lines[:heads], "-" * len(lines[0]), *lines[heads:]]


def _block(heading: str, stacks: list[list[str]]) -> list[str]:
    """Lines of one length: the heading, the reports' letters if there are several, the cells."""
    widths = [max(1, *map(len, stack)) for stack in stacks]
    rows = [_GAP.join(map(str.rjust, cells, widths)) for cells in zip(*stacks, strict=True)]
    if len(stacks) > 1:
        rows.insert(0, _GAP.join(letter(n).center(width) for n, width in enumerate(widths)))
    elif not heading:
        heading = " "
    width = max(len(heading), len(rows[0]))
    return [*[heading.center(width)] * bool(heading), *[row.rjust(width) for row in rows]]
