"""The question put to a person, and the answers on offer."""

from dataclasses import dataclass

from rich.console import Group
from rich.padding import Padding
from rich.table import Table

from rummoli.actions import SWAP, Action, split_wagers
from rummoli.narration.names import card_label, card_labels, suit_names
from rummoli.rules import POKER
from rummoli.terminal import ink
from rummoli.terminal.reading import spelling, word
from rummoli.view import View
from rummoli.words import Message, say

LONGEST_ROW_LISTED = 4


@dataclass(frozen=True)
class Offer:
    action: Action
    typed: str
    label: str


def offers(view: View) -> list[Offer]:
    """The usual answer comes first. It is never a bid, a bet or a swap."""
    if view.topic in ("lead", "follow"):
        leads = sorted(view.legal_actions, key=lambda lead: -_winnings(view, lead))
        return [Offer(lead, spelling(lead), _play(view, lead)) for lead in leads]
    calls, amounts = split_wagers(view.legal_actions)
    owed = view.wager - view.staked[view.seat or 0]
    found = [
        Offer(call, spelling(call), say(f"button.{call}", n=owed))
        for call in sorted(calls, key=lambda call: call == SWAP)
    ]
    if amounts:
        least = view.legal_actions[len(calls)]
        kind = "raise" if least.verb == "bet" and view.wager else least.verb
        label = say(f"button.{kind}", n=least.amount)
        if len(amounts) > 1:
            label = say("terminal.up_to", least=label, most=amounts[-1])
        found.append(Offer(least, f"{word(kind)} {least.amount}", label))
    return found


def question(view: View) -> Group:
    """Empty for a forced card, where the prompt says it all."""
    choices = offers(view)
    if len(choices) == 1 and choices[0].action.card:
        return Group()
    menu = Table.grid(padding=(0, 2))
    for offer in choices:
        menu.add_row(ink.text(offer.typed, ink.KEY), ink.text(offer.label))
    asked = " ".join(map(str, _asked(view)))
    return Group(ink.text(asked, "bold"), Padding(menu, (0, 0, 0, 2), expand=False))


def _asked(view: View) -> list[Message]:
    if view.topic == "lead":
        return [Message("terminal.ask.lead", suits=suit_names(view.suits))]
    if view.topic in ("widow", "bid") and view.rules.bars_from_widow(view.hand):
        return [Message("terminal.ask.barred")]
    said = [
        Message(f"call.high_{call.verb}", name=name, n=call.amount, pot=view.board.get(POKER))
        for name, call in zip(view.players, view.calls, strict=True)
        if call and call.amount and call.amount == view.wager
    ]
    if not said and view.phase == "poker":
        said = [Message("call.poker", n=view.board[POKER])]
    return [*said, Message(f"terminal.ask.{view.topic}", n=view.widow_count)]


def _winnings(view: View, lead: Action) -> int:
    return sum(view.pots_won_by(view.cards_in_a_row(lead)).values())


def _play(view: View, lead: Action) -> str:
    row = view.cards_in_a_row(lead)
    ends = Message("button.row", first=card_label(row[0]), last=card_label(row[-1]))
    cards = ends if len(row) > LONGEST_ROW_LISTED else card_labels(row)
    label = say(f"button.{view.topic}", cards=cards)
    if chips := _winnings(view, lead):
        label = say("button.and_win", move=label, n=chips)
    return say("button.and_go_out", move=label) if len(row) == len(view.hand) else label
