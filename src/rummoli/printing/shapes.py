"""What a drawing is made of, whichever kind of file it goes into. As in SVG, y runs down."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[float, float]
# One of SVG's M, L, C and Z, with its numbers. PDF has the same four.
Step = tuple[str, tuple[float, ...]]
Outline = tuple[Step, ...]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Shape:
    outline: Outline
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.3
    dash: float = 0


@dataclass(frozen=True)
class Text:
    """One line, with the middle of its baseline at the origin."""

    text: str
    size: float
    colour: str


@dataclass(frozen=True)
class Group:
    """Its parts are scaled, turned clockwise by some degrees, and then moved."""

    parts: tuple["Part", ...]
    x: float = 0
    y: float = 0
    turn: float = 0
    scale: float = 1
    name: str = ""

    @property
    def matrix(self) -> tuple[float, ...]:
        angle = math.radians(self.turn)
        cos, sin = self.scale * math.cos(angle), self.scale * math.sin(angle)
        return cos, sin, -sin, cos, self.x, self.y


Part = Shape | Text | Group


@dataclass(frozen=True)
class Page:
    """In millimetres. It shows what `window` lets through of the board, and then the marks."""

    width: float
    height: float
    board: Group
    window: Box
    marks: tuple[Part, ...] = ()


def at(x: float, y: float, *parts: Part, turn: float = 0, scale: float = 1) -> Group:
    return Group(parts, x, y, turn, scale)


def polar(degrees: float, radius: float) -> Point:
    """Clockwise from the top."""
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def path(steps: str) -> Outline:
    return tuple(
        (verb, tuple(map(float, numbers.split())))
        for verb, numbers in re.findall(r"([MLCZ])([^MLCZ]*)", steps)
    )


def line(first: Point, *rest: Point) -> Outline:
    return (("M", first), *(("L", point) for point in rest))


def arc(radius: float, start: float, end: float, centre: Point = (0, 0)) -> Outline:
    """It carries on from a pen that is already down."""

    def point(degrees: float, along: float = 0) -> Point:
        (x, y), (dx, dy) = polar(degrees, radius), polar(degrees + 90, along)
        return centre[0] + x + dx, centre[1] + y + dy

    curves = math.ceil(abs(end - start) / 90)
    sweep = (end - start) / curves
    pull = radius * 4 / 3 * math.tan(math.radians(sweep) / 4)
    starts = [start + n * sweep for n in range(curves)]
    return (
        ("L", point(start)),
        *(("C", (*point(a, pull), *point(a + sweep, -pull), *point(a + sweep))) for a in starts),
    )


def closed(*pieces: Outline) -> Outline:
    (_, first), *rest = (step for piece in pieces for step in piece)
    return (("M", first), *rest, ("Z", ()))


def circle(radius: float, centre: Point = (0, 0)) -> Outline:
    return closed(arc(radius, 0, 360, centre))


def rectangle(box: Box, corner: float = 0) -> Outline:
    left, right = box.x + corner, box.x + box.width - corner
    top, bottom = box.y + corner, box.y + box.height - corner
    corners = [(right, top), (right, bottom), (left, bottom), (left, top)]
    if not corner:
        return closed(line(*corners))
    return closed(*(arc(corner, 90 * n, 90 * n + 90, c) for n, c in enumerate(corners)))


def star(points: int, outer: float, inner: float) -> Outline:
    corners = (polar(180 * n / points, inner if n % 2 else outer) for n in range(2 * points))
    return closed(line(*corners))


def figures(*numbers: float, places: int = 3) -> str:
    """As both kinds of file spell them: short, and never with an exponent."""
    return " ".join(f"{number:.{places}f}".rstrip("0").rstrip(".") for number in numbers)
