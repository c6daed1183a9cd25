// What runs in each document and worker, to tell what it has yet to do and when it last changed.
import type { Locator } from "@playwright/test";

/** Times since the epoch. An action's timers are those set `from` its start, and due by `until`. */
export type Span = { from: number; until: number };
export type Report = { isBusy: boolean; changedAt: number };

function witness() {
  const key = Symbol.for("witness");
  // A new frame keeps its window for its first document, and a worker that is starting has no timers yet.
  const home = globalThis.document ?? globalThis;
  if (key in home || !globalThis.setTimeout) return;
  // A test's clock replaces Date, and leaves this alone.
  const now = () => new File([], "").lastModified;
  const timers = new Map<unknown, { root: number; due: number }>();
  const [bornAt, touched, entered] = [now(), new WeakMap<Node, number>(), new WeakMap<Node, number>()];
  const parentOf = (node: Node) => node.parentNode ?? (node instanceof ShadowRoot ? node.host : null);
  let changedAt = bornAt;
  /** When the first timer of the chain that is running was set: an older ticker is no action's work. */
  let running: number | undefined;

  const { setTimeout: start, clearTimeout: stop } = globalThis;
  Reflect.set(globalThis, "setTimeout", (callback: unknown, ms: number, ...rest: unknown[]) => {
    if (typeof callback !== "function") return start(callback as string, ms);
    const root = running ?? now();
    const id = start(() => {
      timers.delete(id);
      running = root;
      try {
        callback.apply(globalThis, rest);
      } finally {
        running = undefined;
      }
    }, ms);
    timers.set(id, { root, due: now() + (Number(ms) || 0) });
    return id;
  });
  Reflect.set(globalThis, "clearTimeout", (id: number) => void (timers.delete(id), stop(id)));

  // A fetch is over when it is answered, as a body that nobody reads never ends. To read one is work that is due at once.
  for (const name of ["json", "text", "blob", "arrayBuffer", "formData"] as const) {
    const read: () => Promise<unknown> = Response.prototype[name];
    Reflect.set(Response.prototype, name, function (this: Response) {
      timers.set(this, { root: now(), due: 0 });
      return read.call(this).finally(() => timers.delete(this));
    });
  }

  function endsBy(animation: Animation, until: number): boolean {
    const left = Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime);
    return animation.playState === "running" && now() + left <= until;
  }

  function isPageBusy(until: number): boolean {
    const refresh = document.head?.querySelector<HTMLMetaElement>("meta[http-equiv=refresh i]");
    return bornAt + 1000 * parseFloat(refresh?.content ?? "") <= until || document.getAnimations().some((each) => endsBy(each, until));
  }

  function report({ from, until }: Span): Report {
    const hasTimer = [...timers.values()].some(({ root, due }) => root >= from && due <= until);
    return { isBusy: hasTimer || ("document" in globalThis && isPageBusy(until)), changedAt };
  }

  function cameAt(element: Node): number {
    let time = touched.get(element) ?? bornAt;
    for (let at: Node | null = element; at && at !== document.body; at = parentOf(at)) time = Math.max(time, entered.get(at) ?? 0);
    return time;
  }

  Reflect.set(home, key, { report, cameAt });
  if (!globalThis.document) return;

  const observer = new MutationObserver((records) => {
    changedAt = now();
    // What a handler changes dates from its input, and so from before any answer to what it sent.
    const time = changedAt - (window.event instanceof UIEvent ? Math.floor(new Event("").timeStamp - window.event.timeStamp) : 0);
    for (const { type, target, addedNodes } of records) {
      for (const node of type === "attributes" ? [target] : addedNodes) entered.set(node, time);
      for (let at: Node | null = target; at && touched.get(at) !== time; at = parentOf(at)) touched.set(at, time);
    }
  });
  const everything = { subtree: true, childList: true, characterData: true, attributes: true };
  observer.observe(document, everything);

  // Closed shadow roots are opened, or a check for absence would pass without looking in them.
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    const root = attach.call(this, { ...options, mode: "open" });
    observer.observe(root, everything);
    return root;
  };
}

/** The selector engine asks for the role and states that a custom element has in no attribute. */
function tellInternals() {
  const attach = HTMLElement.prototype.attachInternals;
  HTMLElement.prototype.attachInternals = function () {
    const internals = attach.call(this);
    const states = ["Label", "Checked", "Pressed", "Disabled", "Selected", "Expanded", "ValueNow"];
    const told = () => Object.fromEntries([["role", internals.role], ...states.map((name) => [`aria-${name.toLowerCase()}`, Reflect.get(internals, `aria${name}`)])]);
    this.addEventListener("aite:asked", () => this.dispatchEvent(new CustomEvent("aite:internals", { detail: JSON.stringify(told()) })));
    return internals;
  };
}

export const WORKER_SCRIPT = `(${witness})()`;
export const PAGE_SCRIPT = `${WORKER_SCRIPT}; (${tellInternals})()`;

/** It also installs the witness in a worker that was asked too early. */
export const askReport = (span: Span) => `${WORKER_SCRIPT}; (globalThis.document ?? globalThis)[Symbol.for("witness")]?.report(${JSON.stringify(span)})`;

/** When the element was last added, restyled or rewritten. Null if it has gone. */
export function cameAt(element: Locator): Promise<number | null> {
  return element.evaluateAll(([node]) => (node ? (Reflect.get(document, Symbol.for("witness"))?.cameAt(node) ?? 0) : null)).catch(() => null);
}
