// The JSON that the modules in `engine` reply with. A `picture` is an SVG from the library.

export interface Fault {
  message: string;
  help?: string | null;
  /** The parts are those of its line: before the fault, of it, and after it. */
  place?: { line: number; column: number; parts: [string, string, string] } | null;
}

export interface Progress {
  doing: string;
  share: number | null;
}

export type Opened = { book: string } | { entries: (string | Fault)[]; isCut: boolean };

/** A Sudoku as it is shown. */
export interface Board {
  picture: string;
  /** By cell. */
  labels: string[];
  /** By digit, from 1. */
  symbols: string[];
  title: string;
  author: string;
  description: string;
  rules: string[];
  warnings: string[];
  clues: string[];
  blanks: number;
  isSolved: boolean;
}

export interface Slide {
  heading: string;
  picture: string;
  /** The solution has none. */
  words: {
    idea: string;
    text: string;
    notation: string | null;
    parts: string[];
    links: [depth: number, text: string][];
  } | null;
  isSingle: boolean;
  /** The share of the cells that are filled. */
  filled: number;
}

export interface Hint {
  where: string;
  technique: string;
  slide: Slide;
  /** The player's progress, once the step is taken. */
  progress: string;
}

export interface Kind {
  name: string;
  rule: string;
  isGlobal: boolean;
  takesNumber: boolean;
}

export interface Candidates {
  picture: string;
  labels: string[];
  isUnique: boolean;
}

export interface Grade {
  difficulty: string;
  rating: string;
  technique: string | null;
  isLowerBound: boolean;
}

export interface Runner {
  name: string;
  idea: string;
  standing: "searching" | "solved" | "no solution" | "gave up";
  counts: [name: string, count: number][];
  grid: string;
  picture: string;
}

/** Where a Life pattern has got to. Its numbers may have hundreds of digits. */
export interface Census {
  generation: string;
  population: string;
  rule: string;
  scale: string;
  showsCells: boolean;
}

export interface Identity {
  kind: string;
  facts: [label: string, value: string][];
  lists: [label: string, objects: [count: number, code: string, name: string | null][]][];
}

export type Crossing = [to: number, load: number[]];

export interface Scene {
  title: string | null;
  terms: string[];
  rules: string[];
  kinds: number;
  destinations: [place: number, name: string][];
  picture: string;
  log: string[];
  cost: number;
  isSolved: boolean;
}

export interface Route {
  crossings: Crossing[];
  cost: number;
  /** Of the routes that cost as little. */
  count: string;
}

/** An alphametic, on one line and, if it is a plain sum or product, in rows. */
export interface Sum {
  line: string;
  rows: [sign: string, word: string][] | null;
}

export interface Sums extends Sum {
  letters: string[];
  solutions: (Sum & { digits: number[] })[];
}
