// Undo and redo, by the buttons `#undo` and `#redo` and the usual keys.

import { button, isTyping } from "./dom.js";

const MOST_EDITS = 500;
/** Of all the text that is kept. */
const MOST_CHARACTERS = 100_000_000;

export class Undo<State extends Record<string, string>> {
  readonly #past: State[] = [];
  readonly #future: State[] = [];
  readonly #buttons: HTMLButtonElement[];

  /** `inTurn` runs some work after the edits that are under way. */
  constructor(
    private readonly present: () => State,
    restore: (state: State) => Promise<unknown>,
    inTurn: (work: () => Promise<unknown>) => unknown,
  ) {
    const move = (from: State[], to: State[]) => () =>
      inTurn(async () => {
        const state = from.pop();
        if (!state) return;
        to.push(present());
        this.#show();
        await restore(state);
      });
    const [undo, redo] = [move(this.#past, this.#future), move(this.#future, this.#past)];
    this.#buttons = [button("undo", undo), button("redo", redo)];
    addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping(event)) return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? redo : undo)();
    });
    this.#show();
  }

  /** To be called before each edit. */
  remember(): void {
    this.#past.push(this.present());
    this.#future.length = 0;
    const characters = () => this.#past.flatMap(Object.values<string>).reduce((sum, text) => sum + text.length, 0);
    while (this.#past.length > MOST_EDITS || (this.#past.length > 1 && characters() > MOST_CHARACTERS)) {
      this.#past.shift();
    }
    this.#show();
  }

  #show(): void {
    const stacks = [this.#past, this.#future];
    this.#buttons.forEach((it, index) => (it.ariaDisabled = String(stacks[index]?.length === 0)));
  }
}
