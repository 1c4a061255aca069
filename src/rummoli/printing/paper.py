"""The choices that a person makes before printing."""

from enum import StrEnum


class Paper(StrEnum):
    LETTER = "letter"
    A4 = "a4"

    @property
    def millimetres(self) -> tuple[float, float]:
        return (215.9, 279.4) if self is Paper.LETTER else (210, 297)


class Size(StrEnum):
    SHEET = "sheet"
    TABLE = "table"
