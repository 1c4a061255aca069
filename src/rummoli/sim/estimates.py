"""Means with 95% intervals, taken across games."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate
from math import ceil, floor, sqrt

from rummoli.kernel.tally import Tally, length_at

FEWEST_FOR_A_SIZE = 10
_Z = 1.959964


@dataclass(frozen=True)
class Estimate:
    """A value is None where too few games were played to give it."""

    mean: float | None
    low: float | None
    high: float | None


def average(tally: Tally, figure: int) -> Estimate:
    if not tally.bases[figure]:
        return Estimate(None, None, None)
    mean, games = tally.amounts[figure] / tally.bases[figure], tally.samples[figure]
    if games < 2:
        return _rounded(mean, None, None)
    margin = students_t(games - 1) * sqrt(_variance(tally, figure))
    return _rounded(mean, mean - margin, mean + margin)


def size(tally: Tally, figure: int) -> Estimate:
    """An average of chips that changed hands, which may have happened only a few times."""
    found = average(tally, figure)
    if found.low is None or tally.bases[figure] < FEWEST_FOR_A_SIZE:
        return Estimate(found.mean, None, None)
    return Estimate(found.mean, max(found.low, 0.0), found.high)


def share(tally: Tally, figure: int, whole: int = 1) -> Estimate:
    """Wilson's interval, which holds near 0 and 1, for as many trials as the games are worth.

    `whole` is what one trial adds to the base.
    """
    if not tally.bases[figure]:
        return Estimate(None, None, None)
    mean, games = tally.amounts[figure] / tally.bases[figure], tally.samples[figure]
    if games < 2:
        return _rounded(mean, 0.0, 1.0)
    trials, variance = tally.bases[figure] / whole, _variance(tally, figure)
    if variance:
        trials = mean * (1 - mean) / variance
    spread = students_t(games - 1) ** 2 / trials
    margin = sqrt(spread * mean * (1 - mean) + spread**2 / 4)
    low, high = ((mean + spread / 2 + side) / (1 + spread) for side in (-margin, margin))
    return _rounded(mean, max(low, 0.0) if mean else 0.0, min(high, 1.0))


def _variance(tally: Tally, figure: int) -> float:
    """Of a ratio of two sums over games, by the delta method, in whole numbers until the end."""
    amount, base = int(tally.amounts[figure]), int(tally.bases[figure])
    squares = (
        int(tally.amounts_squared[figure]) * base**2
        - 2 * int(tally.products[figure]) * amount * base
        + int(tally.bases_squared[figure]) * amount**2
    )
    games = tally.samples[figure]
    return max(squares, 0) / base**4 * games / (games - 1)


def students_t(freedom: float) -> float:
    """Student's t at 97.5%: Fisher's series, which is within 0.2% from three degrees up."""
    if freedom <= 2:
        return 12.706 if freedom == 1 else 4.303
    terms = (_Z, 2.372272, 2.822499, 2.555850, 1.589534)
    return sum(term / freedom**power for power, term in enumerate(terms))


def _rounded(*numbers: float | None) -> Estimate:
    return Estimate(*[None if number is None else float(f"{number:.7g}") for number in numbers])


def length_within(tally: Tally, part: float) -> Estimate:
    """The hands within which this part of the games ended. The interval is between two ranks."""
    ended = list(accumulate(tally.lengths))
    games = ended[-1]
    if not games:
        return Estimate(None, None, None)
    middle, margin = games * part, _Z * sqrt(games * part * (1 - part))
    ranks = ceil(middle), floor(middle - margin), ceil(middle + margin) + 1
    return Estimate(*[length_at(bisect_left(ended, n)) if 0 < n <= games else None for n in ranks])
