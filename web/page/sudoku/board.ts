// The grid: the library's picture, under cells that can be selected by mouse, finger and keyboard.

import { draw, make, part } from "../shell/dom.js";

/** The side of a cell, in the picture's units. */
const PITCH = 50;
/** A drag takes a cell only this near its middle, so that it can pass a corner. */
const REACH = 0.46;

const STEPS: Record<string, [down: number, across: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export const grid = part("cells");

let cells: HTMLElement[] = [];
let size = 0;
/** The cell that has the focus. */
let cursor = 0;
/** In the order in which they were taken. */
let selected: number[] = [];

export const selection = (): Uint32Array => Uint32Array.from(selected);

/** Shows a picture of the grid, and what each cell holds in words. */
export function showGrid(picture: string, labels?: string[]): void {
  draw(part("picture"), picture);
  if (labels && labels.length !== cells.length) build(Math.sqrt(labels.length));
  labels?.forEach((label, index) => cells[index]?.setAttribute("aria-label", label));
  const width = part("picture").querySelector("svg")?.viewBox.baseVal.width ?? 1;
  grid.style.inset = `${50 * (1 - (PITCH * size) / width)}%`;
  grid.classList.remove("covered");
}

/** Shows a picture whose cells are elsewhere. The grid can still be read and typed in, but not pointed at. */
export function showFigure(picture: string): void {
  draw(part("picture"), picture);
  grid.classList.add("covered");
}

function build(rows: number): void {
  size = rows;
  cells = Array.from({ length: size * size }, () => make("div", { role: "gridcell" }));
  const row = (_: unknown, index: number) =>
    make("div", { role: "row" }, ...cells.slice(index * size, (index + 1) * size));
  grid.replaceChildren(...Array.from({ length: size }, row));
  select([], 0);
}

function select(chosen: number[], focus: number): void {
  [selected, cursor] = [[...new Set(chosen)], focus];
  cells.forEach((cell, index) => {
    cell.ariaSelected = String(selected.includes(index));
    cell.tabIndex = index === cursor ? 0 : -1;
  });
  grid.dispatchEvent(new Event("selected"));
}

function take(cell: number, isAdded: boolean): void {
  select(isAdded ? [...selected, cell] : [cell], cell);
  cells[cell]?.focus({ preventScroll: true });
}

function cellAt(event: PointerEvent, reach: number): number | undefined {
  const { left, top, width } = grid.getBoundingClientRect();
  const [x, y] = [((event.clientX - left) / width) * size, ((event.clientY - top) / width) * size];
  const isInside = Math.min(x, y) >= 0 && Math.max(x, y) < size && Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) < reach;
  return isInside ? Math.floor(y) * size + Math.floor(x) : undefined;
}

const adds = (event: MouseEvent | KeyboardEvent): boolean => event.shiftKey || event.ctrlKey || event.metaKey;

grid.addEventListener("pointerdown", (event) => {
  const cell = cellAt(event, 1);
  if (cell === undefined || event.button !== 0) return;
  grid.setPointerCapture(event.pointerId);
  take(cell, adds(event));
});
// The browser would move the focus to whatever has captured the pointer.
grid.addEventListener("mousedown", (event) => event.preventDefault());
grid.addEventListener("pointermove", (event) => {
  const cell = grid.hasPointerCapture(event.pointerId) ? cellAt(event, REACH) : undefined;
  if (cell !== undefined && cell !== cursor) take(cell, true);
});
grid.addEventListener("pointerup", (event) => {
  if (grid.hasPointerCapture(event.pointerId) && selected.length > 1 && !adds(event)) {
    grid.dispatchEvent(new Event("stroke"));
  }
});
// The focus can also come by Tab, or from a screen reader.
grid.addEventListener("focusin", ({ target }) => {
  const cell = cells.indexOf(target as HTMLElement);
  if (cell !== cursor || selected.length === 0) select([cell], cell);
});
grid.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  if (step) {
    const wrapped = (line: number): number => (line + size) % size;
    const cell = wrapped(Math.floor(cursor / size) + step[0]) * size + wrapped((cursor % size) + step[1]);
    // With Ctrl only the focus moves, so that Ctrl+Space can add a cell that is diagonal or far away.
    if (event.ctrlKey || event.metaKey) {
      select(selected, cell);
      cells[cell]?.focus();
    } else {
      take(cell, event.shiftKey);
    }
  } else if (event.key === " " && adds(event)) {
    take(cursor, true);
  } else {
    return;
  }
  event.preventDefault();
  event.stopImmediatePropagation();
});
