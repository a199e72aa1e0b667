// Finding and making elements. A user's text only ever becomes a text node.

/** The element with an id. The type is checked, so that a slip in the HTML shows at once. */
export function find<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is not a ${type.name}`);
  return element;
}

export const part = (id: string): HTMLElement => find(id, HTMLElement);
export const input = (id: string): HTMLInputElement => find(id, HTMLInputElement);
export const select = (id: string): HTMLSelectElement => find(id, HTMLSelectElement);
export const area = (id: string): HTMLTextAreaElement => find(id, HTMLTextAreaElement);

/** A button, and what pressing it does. */
export function button(id: string, press: () => unknown): HTMLButtonElement {
  const element = find(id, HTMLButtonElement);
  element.addEventListener("click", () => void press());
  return element;
}

/** A dialog, which the button `ID-show` opens, and whose form is sent to `submit`. */
export function dialog(id: string, submit: () => unknown): HTMLDialogElement {
  const element = find(id, HTMLDialogElement);
  button(`${id}-show`, () => element.showModal());
  const close = make("button", { type: "button", class: "close", "aria-label": "Close" }, "×");
  close.addEventListener("click", () => element.close());
  element.append(close);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    void submit();
  });
  return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const items = (texts: string[]): HTMLLIElement[] => texts.map((text) => make("li", {}, text));

/** Shows an SVG from the library, which has escaped any text in it. */
export function draw(frame: HTMLElement, picture: string): void {
  frame.innerHTML = picture;
}

/** Changes some text only if it differs, so that a screen reader does not say it again. */
export function say(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Whether a key or a paste is meant for a field or a dialog. */
export function isTyping({ target }: Event): boolean {
  const fields = "textarea, select, input:not([type=radio], [type=checkbox]), dialog";
  return target instanceof Element && target.closest(fields) !== null;
}

export const isCalm = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** `1 step`, `1,024 steps`. */
export const counted = (count: number | bigint, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;

export const randomSeed = (): string => String(Math.floor(Math.random() * 1e6));
