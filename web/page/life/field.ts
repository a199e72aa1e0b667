// The canvas: showing the engine's pixels, and turning a mouse, fingers and a wheel into moves.

import { find } from "../shell/dom.js";
import { isDark } from "../shell/frame.js";

export type Point = [x: number, y: number];

/** Past this many, a canvas has fewer pixels than its screen. */
const MOST_PIXELS = 2_500_000;
/** How far fingers part, and how far a wheel turns, for one step of zoom. */
const [PINCH, WHEEL] = [1.4, 60];

/** Dead cells, lines, live cells, and what is outside the grid. */
const LIGHT = [0xffffff, 0xe6e9ee, 0x142850, 0xdedbd2];
const DARK = [0x1b1f27, 0x2a303c, 0xffe08c, 0x0b0d11];

export const canvas = find("field", HTMLCanvasElement);

/** Each colour as the four bytes that a canvas has for a pixel. */
export function palette(): Uint32Array {
  return new Uint32Array(
    Uint8Array.from((isDark() ? DARK : LIGHT).flatMap((it) => [it >> 16, it >> 8, it, 255])).buffer,
  );
}

/** The canvas's pixels for each of CSS. */
function density(): number {
  const most = Math.sqrt(MOST_PIXELS / (canvas.clientWidth * canvas.clientHeight));
  return devicePixelRatio / Math.ceil(devicePixelRatio / most);
}

export function size(): Point {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((it) => Math.round(it * density()));
  return [Math.min(width || 1, 8000), Math.min(height || 1, 8000)];
}

export function middle(): Point {
  const [width, height] = size();
  return [width >> 1, height >> 1];
}

/** The pixels that were shown last, to be painted over. */
let spare: Uint32Array = new Uint32Array();

export async function put(paint: (pixels: Uint32Array, width: number) => Promise<Uint32Array>): Promise<void> {
  const [width, height] = size();
  const blank = spare.length === width * height ? spare : new Uint32Array(width * height);
  spare = new Uint32Array();
  const pixels = (spare = await paint(blank, width));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer as ArrayBuffer), width);
  canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
}

export interface Hands {
  /** Whether a drag that starts now draws. */
  isDrawing(): boolean;
  draw(from: Point, to: Point, isFirst: boolean): void;
  /** The end of a stroke, which is not wanted if it turned out to be the start of a pinch. */
  lift(isWanted: boolean): void;
  pan(across: number, down: number): void;
  zoom(steps: number, at: Point): void;
}

export function listen(hands: Hands): void {
  const pointers = new Map<number, Point>();
  let [isStroke, spread, turned] = [false, 0, 0];

  const pointOf = (event: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return [Math.floor((event.clientX - left) * density()), Math.floor((event.clientY - top) * density())];
  };
  /** The middle of the first two pointers, and how far apart they are. */
  const grip = (): [Point, number] => {
    const [one = [0, 0], other = one] = pointers.values();
    return [[(one[0] + other[0]) >> 1, (one[1] + other[1]) >> 1], Math.hypot(one[0] - other[0], one[1] - other[1])];
  };
  const endStroke = (isWanted: boolean): void => {
    if (isStroke) hands.lift(isWanted);
    isStroke = false;
  };

  canvas.addEventListener("pointerdown", (event) => {
    const point = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, point);
    endStroke(false);
    spread = grip()[1];
    isStroke = pointers.size === 1 && event.button === 0 && hands.isDrawing();
    if (isStroke) hands.draw(point, point, true);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [from] = grip();
    pointers.set(event.pointerId, pointOf(event));
    const [to, apart] = grip();
    if (isStroke) return hands.draw(from, to, false);
    hands.pan(from[0] - to[0], from[1] - to[1]);
    const steps = apart > 0 && spread > 0 ? Math.trunc(Math.log(apart / spread) / Math.log(PINCH)) : 0;
    if (steps === 0) return;
    spread = apart;
    hands.zoom(steps, to);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      endStroke(true);
    });
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    turned += event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL);
    if (Math.abs(turned) < WHEEL) return;
    hands.zoom(-Math.sign(turned), pointOf(event));
    turned = 0;
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}
