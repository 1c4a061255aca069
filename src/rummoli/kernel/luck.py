"""Random numbers: SplitMix, cut to 62 bits so that Python and compiled code agree."""

from rummoli.kernel.table import Table

LUCK_BITS = 62
_ALL = (1 << LUCK_BITS) - 1
_STEP = 0x278DDE6E5FD29F05  # the golden ratio


def mix(seed: int, number: int) -> int:
    """A seed of its own for each number."""
    return _scramble((_scramble(seed & _ALL) + (number * _STEP & _ALL)) & _ALL)


def reseed(table: Table, seed: int, number: int) -> None:
    table.luck = mix(seed, number)


def draw(table: Table) -> int:
    table.luck = (table.luck + _STEP) & _ALL
    return _scramble(table.luck)


def below(table: Table, limit: int) -> int:
    """From 0 to just under a limit of up to a million."""
    return (draw(table) >> 20) * limit >> (LUCK_BITS - 20)


def fraction(table: Table) -> float:
    """From 0 to just under 1."""
    return (draw(table) >> (LUCK_BITS - 53)) / (1 << 53)


def _scramble(bits: int) -> int:
    bits = (bits ^ bits >> 30) * 0x3F58476D1CE4E5B9 & _ALL
    bits = (bits ^ bits >> 27) * 0x14D049BB133111EB & _ALL
    return bits ^ bits >> 31
