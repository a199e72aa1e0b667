// Stepping through the explanation, which can be read while the rest of it is still being found.

import type { Slide } from "../replies.js";
import { button, isTyping, select } from "../shell/dom.js";
import { attempt } from "../shell/faults.js";
import { showFigure } from "./board.js";
import type { Mode } from "./main.js";
import { fault, store, tell, thinker } from "./state.js";
import { showWords, wordsOf } from "./words.js";

const list = select("steps");

let slides: Slide[] = [];

const headingOf = (slide: Slide, index: number): string => (slide.words ? `${index + 1}. ` : "") + slide.heading;

function goTo(index: number): void {
  const slide = slides[index];
  if (!slide) return;
  store.set({ step: index });
  list.selectedIndex = index;
  showFigure(slide.picture);
  showWords(...wordsOf(slide, headingOf(slide, index)));
  back.ariaDisabled = String(index === 0);
  next.ariaDisabled = skip.ariaDisabled = String(!slide.words);
}

/** Goes one step on or back, or to the nearest that is more than a single. */
function move(way: 1 | -1, skipsSingles: boolean): void {
  let index = list.selectedIndex + way;
  while (skipsSingles && slides[index]?.isSingle && slides[index + way]) index += way;
  goTo(index);
}

async function findSteps(): Promise<void> {
  const { puzzle, human, step } = store.state;
  await thinker.run("Finding the steps", async (call, activity) => {
    await call.startLesson(puzzle, human);
    for (let slide; (slide = await call.nextSlide());) {
      const index = slides.push(slide) - 1;
      list.append(new Option(headingOf(slide, index)));
      activity.report({ doing: "Finding the steps", share: slide.filled });
      // The step that was last read is waited for, unless the reader has moved on.
      if (index === 0 || index === store.state.step) goTo(index);
      if (index === 0) store.set({ step });
    }
  });
}

const back = button("back", () => move(-1, false));
const next = button("next", () => move(1, false));
const skip = button("skip", () => move(1, true));
list.addEventListener("change", () => goTo(list.selectedIndex));
addEventListener(
  "keydown",
  (event) => {
    const way = ({ ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 } as const)[event.key];
    const isRadio = event.target instanceof HTMLInputElement && event.target.matches("[type=radio]:focus-visible");
    if (!way || store.state.mode !== "explain" || isTyping(event) || isRadio || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    move(way, event.shiftKey);
  },
  { capture: true },
);

export const explain: Mode = {
  show() {
    slides = [];
    list.replaceChildren();
    tell("");
    void attempt(fault, findSteps);
  },
  enter: () => undefined,
  press: () => false,
};
