// A step in words, for a hint or an explanation.

import type { Slide } from "../replies.js";
import { items, make, part } from "../shell/dom.js";

const card = part("lesson");

export function showWords(...parts: HTMLElement[]): void {
  card.hidden = parts.length === 0;
  card.replaceChildren(...parts);
}

export function wordsOf({ words }: Slide, heading: string): HTMLElement[] {
  const title = make("h2", {}, heading);
  if (!words) return [title];
  const link = ([depth, text]: [number, string]): HTMLElement => {
    const item = make("li", {}, text);
    item.style.paddingLeft = `${depth}rem`;
    return item;
  };
  return [
    title,
    make("p", {}, words.text),
    make("p", { class: "quiet small" }, words.idea),
    ...(words.notation ? [make("code", { class: "small" }, words.notation)] : []),
    make("ul", { class: "small" }, ...items(words.parts)),
    ...(words.links.length > 0 ? [make("ol", { class: "small", tabindex: "0" }, ...words.links.map(link))] : []),
  ];
}
