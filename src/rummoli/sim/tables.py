"""Reports as plain text, side by side."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from math import floor, log10
from typing import Any

from rummoli.sim import headings
from rummoli.sim import measures as m
from rummoli.sim.estimates import Estimate
from rummoli.sim.report import Report
from rummoli.words import say

WIDTH = 80
_GAP = "  "
_MOST_DECIMALS = 3
# A heading, and the cells under it for each report.
Column = tuple[str, list[list[str]]]


def table(report: Report, *others: Report) -> str:
    reports = [report, *others]
    pots, seats = headings.pot_labels(reports), headings.seat_labels(reports)
    bots = headings.bot_labels(reports)
    largest = [[_whole(each.largest_pots, pot) for pot in pots] for each in reports]
    pot_columns = [*_columns(reports, pots, m.POT_WON, m.POT_SIZE), (_word("largest"), largest)]
    sections = [
        _heading(reports),
        _hands(reports),
        _grid("pot", pots.values(), pot_columns, reports),
        _grid("seat", seats.values(), _columns(reports, seats, m.SEAT_CHIPS, m.SEAT_WINS), reports)
        + [_word("first_deal")],
        _grid("bot", bots.values(), _columns(reports, bots, m.BOT_CHIPS, m.BOT_WINS), reports),
        _lengths(reports),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections)


def _heading(reports: Sequence[Report]) -> list[str]:
    lines = []
    for title, report in zip(headings.titles(reports), reports, strict=True):
        lines += [title, headings.what_was_played(report)]
    lines.append(say("simulate.heading.intervals"))
    if any(report.cards_played.low is None for report in reports):
        lines.append(say("simulate.heading.few_games"))
    return [textwrap.fill(line, WIDTH, subsequent_indent=_GAP) for line in lines]


def _hands(reports: Sequence[Report]) -> list[str]:
    shares = {"blocked": True, "cards_played": False, "forced": True, "widow_taken": True}
    shares["widow_price"] = False
    cells = [
        _aligned(
            [_parts([getattr(report, name)], is_share)[0] for name, is_share in shares.items()]
        )
        for report in reports
    ]
    return _grid("hands", map(_word, shares), [("", cells)], reports)


def _lengths(reports: Sequence[Report]) -> list[str]:
    ranks = ("tenth", "median", "nine_tenths")
    cells = [
        [
            *_aligned(_parts([report.length.hands], is_share=False)),
            *[_between(getattr(report.length, rank)) for rank in ranks],
        ]
        for report in reports
    ]
    return _grid("length", map(_word, ("mean", *ranks)), [("", cells)], reports)


def _columns(reports: Sequence[Report], rows: Iterable[Any], *shown: m.Measure) -> list[Column]:
    def cells(report: Report, measure: m.Measure) -> list[str]:
        estimates = [measure.of(report).get(row) for row in rows]
        return _aligned(_parts(estimates, measure.is_share, measure.is_gain))

    return [(_word(each.name), [cells(report, each) for report in reports]) for each in shown]


def _parts(
    estimates: Sequence[Estimate | None], is_share: bool, is_gain: bool = False
) -> list[tuple[str, str]]:
    """Means and margins, all to as many decimals as the middle margin needs."""
    scale = 100 if is_share else 1
    margins = [_margin(estimate) * scale for estimate in estimates]
    known = sorted(filter(None, margins)) or [0.5]
    decimals = min(max(-floor(log10(known[len(known) // 2])), 1), _MOST_DECIMALS)
    parts = []
    for estimate, margin in zip(estimates, margins, strict=True):
        if estimate is None or estimate.mean is None:
            parts.append(("" if estimate is None else _word("missing"), ""))
            continue
        mean = f"{estimate.mean * scale:{'+' if is_gain else ''}z,.{decimals}f}"
        mean = say("simulate.figure.percent", number=mean) if is_share else mean
        parts.append((mean, "" if estimate.low is None else f"{margin:,.{decimals}f}"))
    return parts


def _margin(estimate: Estimate | None) -> float:
    """The longer side."""
    if estimate is None or estimate.mean is None or estimate.low is None or estimate.high is None:
        return 0.0
    return max(estimate.mean - estimate.low, estimate.high - estimate.mean)


def _aligned(parts: Sequence[tuple[str, str]]) -> list[str]:
    """With every ± in line."""
    means, margins = (max(map(len, column)) for column in zip(*parts, strict=True))
    cells = [
        say("simulate.figure.within", mean=mean.rjust(means), margin=margin.ljust(margins))
        if margin
        else mean.rjust(means)
        for mean, margin in parts
    ]
    return [cell.ljust(max(map(len, cells))) for cell in cells]


def _between(hands: Estimate) -> str:
    if hands.mean is None:
        return _word("missing")
    if hands.low is None or hands.high is None or hands.low == hands.high:
        return f"{hands.mean:,}"
    ends = {"low": f"{hands.low:,}", "high": f"{hands.high:,}"}
    return say("simulate.figure.between", mean=f"{hands.mean:,}", **ends)


def _whole(numbers: Mapping[str, int], key: str) -> str:
    return f"{numbers[key]:,}" if key in numbers else ""


def _grid(
    corner: str, labels: Iterable[str], columns: Sequence[Column], reports: Sequence[Report]
) -> list[str]:
    """A heading spans its reports, whose letters go on a line of their own."""
    lettered = len(reports) > 1
    first = [_word(corner), *[""] * lettered, *labels]
    blocks = [[label.ljust(max(map(len, first))) for label in first]]
    for heading, by_report in columns:
        stacks = [
            [*[letter.center(max(map(len, cells)))] * lettered, *cells]
            for letter, cells in zip(headings.letters(reports), by_report, strict=True)
        ]
        stacks = [[cell.rjust(max(map(len, stack))) for cell in stack] for stack in stacks]
        rows = [_GAP.join(row) for row in zip(*stacks, strict=True)]
        width = max(len(heading), len(rows[0]))
        blocks.append([heading.center(width), *[row.rjust(width) for row in rows]])
    lines = [f" {_GAP}".join(row) for row in zip(*blocks, strict=True)]
    if lettered and not columns[0][0]:  # no headings, so the letters take their line
        lines[:2] = [first[0] + lines[1][len(first[0]) :]]
        lettered = False
    lines.insert(1 + lettered, "-" * len(lines[0]))
    return [line.rstrip() for line in lines]


def _word(key: str) -> str:
    return say(f"simulate.figure.{key}")
