"""A table's code: digits, which anyone can say, and enough that a guess seldom hits."""

import secrets
from collections.abc import Callable

SHORTEST_CODE = 6


def new_code(tables: int, taken: Callable[[str], object]) -> str:
    least = 10 ** (max(SHORTEST_CODE, len(str(tables)) + 3) - 1)
    while taken(code := str(least + secrets.randbelow(9 * least))):
        pass
    return code
