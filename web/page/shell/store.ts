// What the user has entered on a page: kept across reloads, and shared as a link.

import { area, button, dialog, make, part } from "./dom.js";
import { describe, Refusal } from "./faults.js";
import { type Fields, pack, read, unpack, write } from "./format.js";

const PREFIX = "#state=";

export class Store<State extends Fields> {
  #isUnsaved = false;
  readonly #overflow = describe(
    { message: "this is too large to be kept in the browser, or its storage is off", help: "save it as a file" },
    "warning",
  );

  private constructor(
    private readonly key: string,
    public state: Readonly<State>,
  ) {
    document.addEventListener("visibilitychange", () => this.#save());
    addEventListener("pagehide", () => this.#save());
  }

  /** Opens a page's store, and any link that led here. Both arguments give defaults; only `shared` goes into links. */
  static async open<Shared extends Fields, Own extends Fields>(
    page: string,
    shared: Shared & { format?: never },
    own: Own & { format?: never },
  ): Promise<Store<Shared & Own>> {
    const store = new Store<Shared & Own>(`quandary/${page}`, { ...shared, ...own });
    store.#restore();
    await store.#follow(shared);
    store.#offerLinks(Object.keys(shared));
    store.#bindFields();
    addEventListener("hashchange", () => location.hash.startsWith(PREFIX) && location.reload());
    return store;
  }

  set(changes: Partial<State>): void {
    this.note(changes);
    this.#save();
    this.#fillFields(Object.keys(changes));
  }

  /** The same, for what changes many times a second. It is saved when the page is left. */
  note(changes: Partial<State>): void {
    this.#isUnsaved ||= Object.entries(changes).some(([key, value]) => this.state[key] !== value);
    this.state = { ...this.state, ...changes };
  }

  #save(): void {
    if (!this.#isUnsaved) return;
    this.#isUnsaved = false;
    if (keep(this.key, write(this.state))) this.#overflow.remove();
    else part("notices").append(this.#overflow);
  }

  #restore(): void {
    const text = kept(this.key);
    if (text === null) return;
    try {
      this.state = { ...this.state, ...read(text, this.state) };
    } catch (error) {
      keep(`${this.key}/unread`, text);
      refuse("What was stored here has been set aside", error);
    }
  }

  /** A link replaces what was here, which can be had back. */
  async #follow(shared: Fields): Promise<void> {
    if (!location.hash.startsWith(PREFIX)) return this.#offerReturn();
    try {
      const linked = { ...shared, ...read(await unpack(location.hash.slice(PREFIX.length)), shared) };
      const isNew = Object.entries(linked).some(([key, value]) => this.state[key] !== value);
      if (isNew && kept(this.key) !== null) keep(`${this.key}/before`, write(this.state));
      this.set(linked as Partial<State>);
      history.replaceState(null, "", location.pathname);
    } catch (error) {
      refuse("This link cannot be opened", error);
    }
    this.#offerReturn();
  }

  #offerReturn(): void {
    const [key, before] = [`${this.key}/before`, kept(`${this.key}/before`)];
    if (before === null) return;
    const [back, forget] = [make("button", {}, "Bring it back"), make("button", {}, "Forget it")];
    const notice = make("p", { class: "notice" }, "A link replaced what you had here.", back, forget);
    back.addEventListener("click", () => {
      localStorage.removeItem(key);
      this.#isUnsaved = false;
      this.note = () => undefined;
      keep(this.key, before);
      location.reload();
    });
    forget.addEventListener("click", () => {
      localStorage.removeItem(key);
      notice.remove();
    });
    part("notices").append(notice);
  }

  #offerLinks(keys: string[]): void {
    const [field, said] = [area("share-link"), part("share-said")];
    dialog("share", async () => {
      field.select();
      const isCopied = await navigator.clipboard?.writeText(field.value).then(
        () => true,
        () => false,
      );
      said.textContent = isCopied ? "Copied." : "It is selected: copy it with Ctrl+C.";
    });
    button("share-show", async () => {
      field.value = "";
      const fields = Object.fromEntries(Object.entries(this.state).filter(([key]) => keys.includes(key)));
      const payload = await pack(write(fields));
      field.value = payload ? location.origin + location.pathname + PREFIX + payload : "";
      said.textContent = payload ? "" : "This is too large for a link. Save it as a file.";
    });
  }

  /** A field with `data-keep` shows that part of the state, and changes it. */
  #bindFields(): void {
    this.#fillFields(Object.keys(this.state));
    const take = ({ target }: Event): void => {
      if (!isField(target) || !target.dataset["keep"]) return;
      const isSwitch = target instanceof HTMLInputElement && target.type === "checkbox";
      this.note({ [target.dataset["keep"]]: isSwitch ? target.checked : target.value } as Partial<State>);
      this.#save();
    };
    addEventListener("input", take, { capture: true });
  }

  #fillFields(keys: string[]): void {
    for (const key of keys) {
      for (const field of document.querySelectorAll(`[data-keep="${key}"]`)) {
        const value = this.state[key];
        if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) {
          field.checked = value === true || value === field.value;
        } else if (isField(field)) {
          field.value = String(value);
        }
      }
    }
  }
}

const isField = (it: unknown): it is HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement =>
  it instanceof HTMLInputElement || it instanceof HTMLSelectElement || it instanceof HTMLTextAreaElement;

function refuse(what: string, error: unknown): void {
  if (!(error instanceof Refusal)) throw error;
  part("notices").append(describe({ ...error.fault, message: `${what}: ${error.message}` }));
}

/** Storage may be full, or forbidden. */
export function keep(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export function kept(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}
