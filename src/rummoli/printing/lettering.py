"""Text measured and set in Times Bold, which every PDF reader has, so that no font is shipped."""

import math
import re
import unicodedata

from rummoli.printing.shapes import Group, Text, at, polar

ENCODING = "cp1252"
CAPITAL_HEIGHT = 0.68

# In thousandths of the size. An accent adds nothing.
_LETTERS_BY_WIDTH = {
    250: " \u00a0,.·|",
    278: "'/\\il",
    333: "!()-:;[]`fjt‚‹‘’›¡",
    389: "Is{}",
    444: "cerz",
    500: "#$*0123456789?J_agovxy€„“”–£«»¿ðø",
    556: '"Sbdhknpqußþ+<=>~',
    611: "FPÞ",
    667: "BELTZ",
    722: "ACDNRUVXYwœÐæ",
    778: "GHKOQØ",
    833: "&m",
    944: "M@",
    1000: "%W…Œ—™Æ",
}
_WIDTHS = {c: width / 1000 for width, letters in _LETTERS_BY_WIDTH.items() for c in letters}


def width_of(text: str) -> float:
    """At size 1. For other scripts it is a generous guess."""
    return sum(
        _WIDTHS.get(c) or (1.1 if unicodedata.east_asian_width(c) in "WF" else 0.75)
        for c in unicodedata.normalize("NFD", text)
        if not unicodedata.combining(c)
    )


def fitted(text: str, size: float, colour: str, room: float) -> Text:
    """Made smaller if it would be wider than `room`."""
    return Text(text, size * room / max(room, size * width_of(text)), colour)


def curved(text: str, size: float, colour: str, radius: float, degrees: float) -> Group:
    """Along the bottom of a circle, to be read from outside it, within so many degrees."""
    spacing = 0.05
    widths = [width_of(letter) + spacing for letter in text]
    size = min(size, math.radians(degrees) * radius / sum(widths))
    baseline = radius + size * CAPITAL_HEIGHT / 2
    letters, along = [], -sum(widths) / 2
    for letter, width in zip(text, widths, strict=True):
        turn = -math.degrees((along + width / 2) * size / radius)
        letters.append(at(*polar(180 + turn, baseline), Text(letter, size, colour), turn=turn))
        along += width
    return Group(tuple(letters))


def in_western_letters(text: str) -> str:
    """As a PDF can set it, less some accents and pictures. Empty if words would be lost."""
    kept = []
    for c in text:
        if plain := c.encode(ENCODING, "ignore").decode(ENCODING) or _unaccented(c):
            kept.append(plain)
        elif c.isalnum():
            return ""
        elif unicodedata.category(c).startswith("P"):
            kept.append("-" if unicodedata.category(c) == "Pd" else " ")
    return " ".join("".join(kept).split())


def _unaccented(letter: str) -> str:
    """By name, since Unicode does not take ł or đ apart as it does č."""
    pattern = r"LATIN (SMALL|CAPITAL) LETTER (?:DOTLESS )?([A-Z])(?: WITH .*)?"
    if found := re.fullmatch(pattern, unicodedata.name(letter, "")):
        return found[2].lower() if found[1] == "SMALL" else found[2]
    return ""
