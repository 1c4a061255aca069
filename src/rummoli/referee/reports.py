"""What the referee prints: the story of a game, or its figures."""

from collections.abc import Iterator

from rummoli import events as e
from rummoli.ledger import Ledger
from rummoli.narration import names
from rummoli.narration.story import Narrator
from rummoli.record import Record
from rummoli.words import Message

_STARTS_PARAGRAPH = (e.PhaseBegan, e.Showed, e.Eliminated, e.Ended)


def figures(game: Record) -> dict[str, object]:
    players = game.setup.players
    ledger = game.setup.opening_ledger()
    hands = []
    for event in game.replay(ledger):
        if isinstance(event, e.HandEnded):
            out = [players[seen.seat] for seen in ledger.events if isinstance(seen, e.WentOut)]
            hands.append(
                {
                    "plays": [seen.card for seen in ledger.events if isinstance(seen, e.Played)],
                    "out": out[0] if out else None,
                    "chips": ledger.chips.copy(),
                    "board": ledger.board.copy(),
                }
            )
    return {
        "hands": hands,
        "chips": ledger.chips,
        "debts": ledger.debts,
        "board": ledger.board,
        "over": ledger.phase == "over",
        "winners": [players[seat] for seat in ledger.winners],
    }


def story(game: Record) -> Iterator[Message | list[Message]]:
    """Headings, and paragraphs as lists of sentences."""
    narrator = Narrator(game.setup.rules, game.setup.players)
    ledger = game.setup.opening_ledger()
    paragraph: list[Message] = []
    for event in game.replay(ledger):
        leads = isinstance(event, e.Played) and len(ledger.run) == 1
        breaks = leads or isinstance(event, (*_STARTS_PARAGRAPH, e.HandOpened, e.HandEnded, e.Won))
        if breaks and paragraph and not (isinstance(event, e.Won) and ledger.phase == "play"):
            yield paragraph
            paragraph = []
        if isinstance(event, e.HandOpened):
            yield Message("phase.final-poker" if event.final else "referee.hand", n=event.number)
        elif isinstance(event, e.HandEnded):
            yield from _standing(narrator, ledger)
        elif sentence := narrator.tell(event, ledger):
            paragraph.append(sentence)
    if paragraph:
        yield paragraph
    yield Message("referee.result" if ledger.phase == "over" else "referee.so_far")
    yield from _standing(narrator, ledger)


def _standing(narrator: Narrator, ledger: Ledger) -> Iterator[list[Message]]:
    stacks = [
        Message("referee.owing" if debt else "referee.pile", name=name, n=chips, debt=debt)
        for name, chips, debt in zip(narrator.players, ledger.chips, ledger.debts, strict=True)
    ]
    yield [Message("referee.chips", piles=stacks)]
    pots = [
        Message("referee.pot", name=names.pot_label(pot, narrator.rules), n=chips)
        for pot, chips in ledger.board.items()
        if chips
    ]
    yield [Message("referee.board", piles=pots) if pots else Message("referee.bare_board")]
