// Made from server/protocol.py by tools/generate.py.

export type Pace = "slow" | "normal" | "fast" | "fastest";
export type Command = Move | GoOn | Skip | Prefer;
export type Effect = ChipsFly | CardsFly | Cheer;
export type Notice = Scene | Welcome | Done | Refused | TurnedAway;

export interface NewTable {
  preset: string;
  house: Record<string, unknown>;
  players: number;
  level: string;
  pace: Pace;
  auto_play: boolean;
}

export interface Hello {
  type: "hello";
  secret: string;
}

export interface Move {
  type: "move";
  id: string;
  turn: number;
  action: string;
}

export interface GoOn {
  type: "go-on";
  id: string;
  turn: number;
}

export interface Skip {
  type: "skip";
  id: string;
}

export interface Prefer {
  type: "prefer";
  id: string;
  pace: Pace;
  auto_play: boolean;
}

export interface Watching {
  type: "watching";
  on: boolean;
}

export interface Pot {
  name: string;
  label: string;
  chips: number;
  hands: number;
  won_by: string | null;
  lit: boolean;
}

export interface Preset {
  name: string;
  title: string;
  blurb: string;
  min_players: number;
  max_players: number;
  lengths: number[];
  ending: string;
  pots: Pot[];
}

export interface Lobby {
  words: Record<string, string>;
  presets: Preset[];
  levels: string[];
}

export interface Ticket {
  table: string;
  secret: string;
}

export interface Face {
  card: string;
  index: string;
  suit: "C" | "D" | "H" | "S";
  name: string;
}

export interface HandCard {
  face: Face;
  gone: boolean;
  pays: boolean;
  in_best_five: boolean;
  action: string | null;
  why_not: string | null;
}

export interface Seat {
  name: string;
  chips: number;
  debt: number;
  cards: number;
  call: string | null;
  withdrawn: boolean;
  dealer: boolean;
  active: boolean;
  eliminated: boolean;
}

export interface Button {
  label: string;
  command: "move" | "go-on" | "skip";
  action: string;
  why_not: string | null;
}

export interface Wager {
  verb: "bid" | "bet";
  label: string;
  least: number;
  most: number;
}

export interface Choices {
  turn: number;
  headline: string | null;
  prompt: string;
  buttons: Button[];
  wager: Wager | null;
}

export interface Shown {
  name: string;
  cards: Face[];
  hand: string;
  best: boolean;
}

export interface Reveal {
  kind: "draw" | "showdown";
  title: string;
  rows: Shown[];
  expected: number;
}

export interface Item {
  label: string;
  chips: number;
}

export interface SummaryRow {
  seat: number;
  name: string;
  items: Item[];
  change: number;
  chips: number;
}

export interface Stranded {
  where: string;
  cards: Face[];
}

export interface Summary {
  outcome: string;
  rows: SummaryRow[];
  dead_title: string;
  dead: Face[];
  stranded: Stranded[];
  news: string[];
  next: string[];
}

export interface Standing {
  seat: number;
  place: number;
  name: string;
  chips: number;
  note: string | null;
  history: number[];
}

export interface Result {
  headline: string;
  why: string;
  you_won: boolean;
  hands: number[];
  standings: Standing[];
  again: NewTable;
}

export interface ChipsFly {
  kind: "chips";
  source: number | string;
  target: number | string;
  chips: number;
}

export interface CardsFly {
  kind: "deal" | "play" | "swap";
  seat: number;
}

export interface Cheer {
  kind: "cheer";
  text: string;
  chips: number;
}

export interface Line {
  text: string;
  win: boolean;
}

export interface Step {
  label: string;
  state: "done" | "now" | "later";
}

export interface Scene {
  type: "scene";
  hand_title: string;
  phase: string;
  steps: Step[];
  seats: Seat[];
  pots: Pot[];
  widow: number;
  run: Face[];
  wanted: Face | null;
  stopped: boolean;
  headline: string;
  status: string;
  hand: HandCard[];
  choices: Choices | null;
  reveal: Reveal | null;
  summary: Summary | null;
  result: Result | null;
  log_from: number;
  log: Line[];
  effects: Effect[];
  seconds: number;
  pace: Pace;
  auto_play: boolean;
}

export interface Section {
  heading: string;
  sentences: string[];
}

export interface Welcome {
  type: "welcome";
  seat: number;
  title: string;
  primer: Section[];
}

export interface Done {
  type: "done";
  id: string;
}

export interface Refused {
  type: "refused";
  id: string | null;
  reason: string;
}

export interface TurnedAway {
  type: "turned-away";
  reason: string;
  for_good: boolean;
}
