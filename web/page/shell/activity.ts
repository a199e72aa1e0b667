// The sign that work is under way, with its Stop button.

import type { Progress } from "../replies.js";
import { make, part } from "./dom.js";

/** Work that takes fewer milliseconds than this shows nothing. */
const PATIENCE = 250;

export class Activity {
  readonly #label = make("span", {});
  readonly #bar = make("progress", { "aria-label": "Progress" });
  readonly #row: HTMLElement;
  readonly #timer: number;

  constructor(doing: string, stop: () => void) {
    const [began, clock] = [performance.now(), make("span", { class: "quiet", "aria-hidden": "true" })];
    const button = make("button", { type: "button" }, "Stop");
    button.addEventListener("click", stop);
    this.#label.textContent = doing;
    this.#row = make("div", { class: "activity" }, this.#label, this.#bar, clock, button);
    this.#timer = window.setInterval(() => {
      clock.textContent = `${Math.round((performance.now() - began) / 1000)} s`;
      // Nothing outside an open dialog can be pressed.
      const holder = document.querySelector("dialog[open]") ?? part("activities");
      if (this.#row.parentElement !== holder) holder.append(this.#row);
    }, PATIENCE);
  }

  report({ doing, share }: Progress): void {
    this.#label.textContent = doing;
    if (share === null) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
  }

  end(): void {
    clearInterval(this.#timer);
    this.#row.remove();
  }
}

addEventListener("keydown", (event) => {
  const stops = event.key === "Escape" ? document.querySelectorAll<HTMLElement>(".activity button") : [];
  if (stops.length > 0) event.preventDefault();
  stops.forEach((stop) => stop.click());
});
