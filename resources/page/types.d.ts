// The JSON that a host sends. The Python classes of the same names say what each field means.

/** An action, or a form to open. The page only sends it back. */
type Intent = { do: string; [field: string]: unknown };
type Span = { text: string; ink: string; bold?: boolean; struck?: boolean };
type Die = [sides: number, face: number, marks: string[]];
type Command = {
  key: string;
  label: string;
  run: Intent;
  primary?: boolean;
  short?: string;
  group?: string;
  is_dim?: boolean;
};
type Row = { key: string; tip: string; run: Intent | null; menu: Command[] };
type Line = Row & {
  spans: Span[];
  note: string;
  checked?: boolean | null;
  button?: string;
  body?: Span[];
  chips?: Command[];
};
type Tile = Row & { label: string; value: string; ink: string; notes: string[] };
type Box = Row & {
  name: string;
  shape: string;
  ink: string;
  caption: Span[];
  caption_run: Intent | null;
  after_line: boolean;
  is_round: boolean;
};
type PageTrack = {
  key: string;
  label: string;
  note: string;
  length: number;
  marked: number;
  boxes: Box[];
  is_bar: boolean;
  is_numbered: boolean;
  full: number | null;
};
type Headline = { value: number; title: Span[]; why: string; thresholds: Span[] };
type Card = {
  key: string;
  title: string;
  note?: Span[];
  headline?: Headline;
  tracks?: PageTrack[];
  form?: Intent;
  tiles?: Tile[];
  lines?: Line[];
  commands?: Command[];
};
type SeenLine = { key: string; spans: Span[]; why?: string; dice?: Die[] };
type SheetPage = {
  name: string;
  banner: { title: string; text: string; ink: string; commands: Command[] };
  tabs: { key: string; title: string; cards: Card[] }[];
  recent: SeenLine[];
};
type SeenRow = {
  key: string;
  name: string;
  side: string;
  has_turn: boolean;
  is_dead: boolean;
  wounds: Span | null;
  notes: Span[];
};
type SeenTable = { name: string; clock: string; turn: string; rows: SeenRow[] };
type PromptOption = { choice: number; tile: Tile; button: string; dice: Die[] };
type PromptDisplay = {
  key: string;
  asks: "choice" | "roll" | "approval";
  title: string;
  waiting: string;
  text: Span[];
  options: PromptOption[];
  best: number;
  commands: Command[];
};
type StepSummary = { name: string };
type View = {
  seat?: { who: string; undo: StepSummary | null; redo: StepSummary | null };
  table?: SeenTable;
  log?: SeenLine[];
  sheet?: SheetPage;
  prompts?: PromptDisplay[];
  help?: Command[];
};

type Input = {
  key: string;
  label: string;
  kind: "text" | "long text" | "number" | "choice" | "switch";
  value: string;
  example?: string;
  choices?: [key: string, label: string][];
  limits?: [least: number, most: number];
};
type ShownShare = { name: string; percent: string; share: number; ink: string };
type Shown = {
  is: "Shown";
  n: number;
  title: string;
  button: string;
  inputs: Input[];
  bars: [label: string, shares: ShownShare[]][];
  forecast: Span[];
  is_ready: boolean;
  is_lethal: boolean;
};

type Act = {
  action?: Intent;
  form?: Intent;
  values?: Record<string, string>;
  dice?: unknown[];
  typed?: string;
  choices?: string[];
};
type GameEvent = { text: string; outcome: string; tone: string; why: string; dice: Die[] };
type Need = { purpose: string; takes_verdict: boolean; so_far: number[]; options: string[] };
type Reply =
  | { type: "Done"; name: string; events: GameEvent[] }
  | { type: "Refused" | "Deferred"; reason: string }
  | { type: "NeedsDice"; need: Need; dice: unknown[] }
  | { type: "NeedsChoice"; title: string };
type Answer = { is: "Answer"; n: number; reply: Reply; settled: boolean; hint: string };
type FromHost =
  | Answer
  | Shown
  | { is: "Update"; serial: number; parts: View }
  | { is: "Settled"; n: number }
  | { is: "Pong"; serial: number }
  | { is: "Goodbye"; reason: string; is_final: boolean };
