"""What a table or a plot says was simulated."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

from rummoli.narration.names import pot_label, rules_title
from rummoli.sim.report import Report
from rummoli.words import Message, say


def letters(reports: Sequence[Report]) -> list[str]:
    return [ascii_uppercase[place % 26] * (place // 26 + 1) for place in range(len(reports))]


def titles(reports: Sequence[Report]) -> list[str]:
    if len(reports) == 1:
        return [_title(reports[0])]
    return [
        say("simulate.heading.lettered", letter=letter, title=_title(report))
        for letter, report in zip(letters(reports), reports, strict=True)
    ]


def _title(report: Report) -> str:
    rules = report.rules
    if rules.name or not rules.house:
        return str(rules_title(rules))
    changes = [
        Message("simulate.heading.change", option=option, value=_as_typed(value))
        for option, value in rules.house.items()
    ]
    return say("simulate.heading.house", title=rules_title(rules), changes=changes)


def _as_typed(value: object) -> str:
    return f"[{', '.join(value)}]" if isinstance(value, tuple) else str(value).lower()


def what_was_played(report: Report) -> str:
    bots = [
        Message("simulate.heading.bots", seats=seats, bot=bot)
        for bot, seats in Counter(report.players).items()
    ]
    played = say(
        "simulate.heading.played",
        players=len(report.players),
        bots=bots,
        hands=report.hands,
        games=report.games,
        seed=report.seed,
    )
    stopped = Message("simulate.heading.stopped")
    return played if report.complete else say("two_sentences", first=played, second=stopped)


def pot_labels(reports: Sequence[Report]) -> dict[str, str]:
    """Every pot on any of the boards. The centre may go by more than one name."""
    found: dict[str, dict[str, None]] = {}
    for report in reports:
        for pot in report.rules.pots:
            found.setdefault(pot, {})[str(pot_label(pot, report.rules))] = None
    return {pot: "/".join(labels) for pot, labels in found.items()}


def seat_labels(reports: Sequence[Report]) -> dict[int, str]:
    seats = max(len(report.seats) for report in reports)
    left = {place: say("simulate.figure.left", place=place) for place in range(1, seats)}
    return {0: say("simulate.figure.dealer"), **left}


def bot_labels(reports: Sequence[Report]) -> dict[str, str]:
    return {bot: bot for report in reports for bot in report.bots}
