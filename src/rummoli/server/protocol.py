"""What the browser and the server say to each other. `tools/generate.py` makes its JS types."""

from typing import Annotated, Literal, TypedDict

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from rummoli.cards import Suit

LARGEST_MESSAGE = 8192

Pace = Literal["slow", "normal", "fast", "fastest"]
Short = Annotated[str, Field(min_length=1, max_length=64)]


# From the browser.


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class NewTable(Request):
    preset: str = "rummoli"
    house: dict[str, object] = Field(default_factory=dict)
    players: int = 4
    level: str = "steady"
    pace: Pace = "normal"
    auto_play: bool = False


class Hello(Request):
    type: Literal["hello"]
    secret: Short


class Move(Request):
    """A call, or the first of the cards to play in a row. `turn` comes from the scene."""

    type: Literal["move"]
    id: Short
    turn: int
    action: Short


class GoOn(Request):
    """To the next hand, or after the last one to the result."""

    type: Literal["go-on"]
    id: Short
    turn: int


class Skip(Request):
    type: Literal["skip"]
    id: Short


class Prefer(Request):
    type: Literal["prefer"]
    id: Short
    pace: Pace
    auto_play: bool


class Watching(Request):
    """Off while a dialog covers the table. A table that nobody is watching waits."""

    type: Literal["watching"]
    on: bool


Command = Move | GoOn | Skip | Prefer
INCOMING: TypeAdapter[Command | Watching] = TypeAdapter(
    Annotated[Command | Watching, Field(discriminator="type")]
)


# From the server. Text is ready to show, since the browser holds no rules.


class Pot(TypedDict):
    name: str
    label: str
    chips: int
    hands: int
    won_by: str | None
    lit: bool


class Preset(TypedDict):
    name: str
    title: str
    blurb: str
    min_players: int
    max_players: int
    lengths: list[int]  # in hands, the usual first; 0 is by the rules
    ending: str
    pots: list[Pot]


class Lobby(TypedDict):
    words: dict[str, str]
    presets: list[Preset]
    levels: list[str]


class Ticket(TypedDict):
    table: str
    secret: str


class Face(TypedDict):
    card: str
    index: str
    suit: Suit
    name: str


class HandCard(TypedDict):
    face: Face
    gone: bool
    pays: bool
    in_best_five: bool
    action: str | None
    why_not: str | None


class Seat(TypedDict):
    name: str
    chips: int
    debt: int
    cards: int
    call: str | None
    withdrawn: bool  # from this auction or round of poker
    dealer: bool
    active: bool
    eliminated: bool


class Button(TypedDict):
    label: str
    command: Literal["move", "go-on", "skip"]
    action: str
    why_not: str | None


class Wager(TypedDict):
    verb: Literal["bid", "bet"]
    label: str  # with {n} for the amount
    least: int
    most: int


class Choices(TypedDict):
    turn: int
    headline: str | None  # in place of the scene's
    prompt: str
    buttons: list[Button]
    wager: Wager | None


class Shown(TypedDict):
    name: str
    cards: list[Face]
    hand: str
    best: bool


class Reveal(TypedDict):
    kind: Literal["draw", "showdown"]
    title: str
    rows: list[Shown]
    expected: int


class Item(TypedDict):
    label: str
    chips: int


class SummaryRow(TypedDict):
    seat: int
    name: str
    items: list[Item]
    change: int
    chips: int


class Stranded(TypedDict):
    where: str
    cards: list[Face]


class Summary(TypedDict):
    outcome: str
    rows: list[SummaryRow]
    dead_title: str
    dead: list[Face]
    stranded: list[Stranded]
    news: list[str]
    next: list[str]


class Standing(TypedDict):
    seat: int
    place: int
    name: str
    chips: int
    note: str | None
    history: list[int]


class Result(TypedDict):
    headline: str
    why: str
    you_won: bool
    hands: list[int]  # the hand after which each entry of a history was counted
    standings: list[Standing]
    again: NewTable


class ChipsFly(TypedDict):
    kind: Literal["chips"]
    source: int | str  # a seat, a pot's name, or "bank"
    target: int | str
    chips: int


class CardsFly(TypedDict):
    kind: Literal["deal", "play", "swap"]
    seat: int


class Cheer(TypedDict):
    kind: Literal["cheer"]
    text: str
    chips: int


Effect = ChipsFly | CardsFly | Cheer


class Line(TypedDict):
    text: str
    win: bool


class Step(TypedDict):
    label: str
    state: Literal["done", "now", "later"]


class Scene(TypedDict):
    """All that one seat sees at one moment. Any scene is enough to draw the table."""

    type: Literal["scene"]
    hand_title: str
    phase: str
    steps: list[Step]
    seats: list[Seat]
    pots: list[Pot]
    widow: int
    run: list[Face]
    wanted: Face | None
    stopped: bool
    headline: str
    status: str
    hand: list[HandCard]
    choices: Choices | None
    reveal: Reveal | None
    summary: Summary | None
    result: Result | None
    log_from: int  # the log is cut to this length before `log` is added
    log: list[Line]
    effects: list[Effect]
    seconds: float  # until the next scene is due
    pace: Pace
    auto_play: bool


class Section(TypedDict):
    heading: str
    sentences: list[str]


class Welcome(TypedDict):
    type: Literal["welcome"]
    seat: int
    title: str
    primer: list[Section]


class Done(TypedDict):
    """The command is on disk."""

    type: Literal["done"]
    id: str


class Refused(TypedDict):
    type: Literal["refused"]
    id: str | None
    reason: str


class TurnedAway(TypedDict):
    """Trying again will not help."""

    type: Literal["turned-away"]
    reason: str
    for_good: bool  # false if a later release might open the table


Notice = Scene | Welcome | Done | Refused | TurnedAway
