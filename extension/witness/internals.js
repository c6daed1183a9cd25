// A custom element's role and states may be set through ElementInternals, which no attribute shows.
/* global Notice, apply, dispatch, listen, stringify, wrap */
"use strict";

const TOLD_STATES = ["Label", "Checked", "Pressed", "Disabled", "Selected", "Expanded", "ValueNow"];

wrap(HTMLElement.prototype, "attachInternals", (native, self, args) => {
  const internals = apply(native, self, args);
  const answer = () => {
    const states = TOLD_STATES.map((state) => [`aria-${state.toLowerCase()}`, internals[`aria${state}`]]);
    const detail = stringify({ role: internals.role, ...Object.fromEntries(states) });
    apply(dispatch, self, [new Notice("aite:internals", { detail })]);
  };
  apply(listen, self, ["aite:asked", answer]);
  return internals;
});
