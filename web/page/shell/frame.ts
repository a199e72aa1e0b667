// What every page has: its place in the menu, and light or dark.

import { button } from "./dom.js";
import { keep, kept } from "./store.js";

const KEY = "quandary/theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

let chosen = kept(KEY) ?? "";

export const isDark = (): boolean => (chosen ? chosen === "dark" : system.matches);

const toggle = button("theme", () => {
  // Choosing what the system has goes back to following it.
  chosen = isDark() !== system.matches ? "" : isDark() ? "light" : "dark";
  keep(KEY, chosen);
  apply();
});

function apply(): void {
  root.dataset["theme"] = chosen;
  toggle.ariaPressed = String(isDark());
  dispatchEvent(new Event("themechange"));
}

system.addEventListener("change", apply);
apply();
document
  .querySelector(`header a[data-page="${document.querySelector("main")?.id}"]`)
  ?.setAttribute("aria-current", "page");
