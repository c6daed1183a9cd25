// The closed shadow roots that scripts make, which the agent then need not search for.
/* global apply, dispatch, listen, wrap */
"use strict";

const RelatedEvent = FocusEvent;

/** @type {WeakRef<ShadowRoot>[]} */
const untoldRoots = [];
let isTellingRoots = false;

function tellRoots() {
  // An event's `detail` does not cross into another world, but its related target does.
  for (const untold of untoldRoots.splice(0)) {
    apply(dispatch, performance, [new RelatedEvent("aite:closed root", { relatedTarget: untold.deref() })]);
  }
}

wrap(Element.prototype, "attachShadow", (native, self, args) => {
  const root = apply(native, self, args);
  if (root.mode === "closed") untoldRoots.push(new WeakRef(root));
  if (isTellingRoots) tellRoots();
  return root;
});

/** @param {Event} event */
function beginTellingRoots(event) {
  event.preventDefault();
  isTellingRoots = true;
  tellRoots();
}

apply(listen, performance, ["aite:asked for roots", beginTellingRoots]);
