// A custom element's role and states may be set through ElementInternals, which no attribute shows.
/* global Notice, apply, dispatch, listen, stringify, wrap */
"use strict";

const TOLD_STATES = ["Label", "Checked", "Pressed", "Disabled", "Selected", "Expanded", "ValueNow"];

const INTERNAL_KEYS = Object.keys(globalThis.ElementInternals?.prototype ?? {}).filter((key) => /^(aria|role$|labels$)/.test(key));

/**
 * An element cannot cross into another world as JSON. Each is sent ahead, and stands there as its number.
 * @param {any} internals
 */
function tellAll(internals) {
  let sent = 0;
  /** @type {(value: any) => unknown} */
  const told = (value) => {
    if (typeof value !== "object" || !value) return value;
    if (!(value instanceof Element)) return [...value].map(told);
    apply(dispatch, performance, [new FocusEvent("aite:related", { relatedTarget: value })]);
    return sent++;
  };
  /** @type {Record<string, unknown>} */
  const all = {};
  for (const key of INTERNAL_KEYS) {
    try {
      all[key] = told(internals[key]);
    } catch {
      // Only a form's controls have labels.
    }
  }
  return new Notice("aite:internals", { detail: stringify(all) });
}

wrap(HTMLElement.prototype, "attachInternals", (native, self, args) => {
  const internals = apply(native, self, args);
  const answer = () => {
    const states = TOLD_STATES.map((state) => [`aria-${state.toLowerCase()}`, internals[`aria${state}`]]);
    const detail = stringify({ role: internals.role, ...Object.fromEntries(states) });
    apply(dispatch, self, [new Notice("aite:internals", { detail })]);
  };
  apply(listen, self, ["aite:asked", answer]);
  apply(listen, self, ["aite:asked for all", () => apply(dispatch, self, [tellAll(internals)])]);
  return internals;
});
