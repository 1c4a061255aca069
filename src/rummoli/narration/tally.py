"""Where each chip of a hand came from."""

from collections import Counter
from collections.abc import Iterable

from rummoli import events as e
from rummoli.narration.names import pot_label
from rummoli.rules import Rules
from rummoli.words import Message


def tally(events: Iterable[e.Event], seat: int, rules: Rules) -> list[tuple[Message, int]]:
    """What the seat won and paid, item by item. The items add up to its change in chips."""
    items: Counter[tuple[str, str]] = Counter()
    for event in events:
        for source, target, amount in e.transfers(event):
            if seat in (source, target):
                items[_item(event)] += amount if seat == target else -amount
    return [
        (pot_label(what, rules) if kind == "pot" else Message(f"tally.{what}"), amount)
        for (kind, what), amount in items.items()
        if amount
    ]


def _item(event: e.Event) -> tuple[str, str]:
    if isinstance(event, e.Won):
        return "pot", event.pot
    if isinstance(event, e.Paid):
        return "payment", event.reason
    return "payment", "ante"
