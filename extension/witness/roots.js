// Closed shadow roots, for an agent that has no extension to open them.
/* global apply, dispatch, listen, wrap */
"use strict";

const RelatedEvent = FocusEvent;

/** @type {WeakRef<ShadowRoot>[]} */
const untoldRoots = [];
let isTellingRoots = false;

function tellRoots() {
  isTellingRoots = true;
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

apply(listen, performance, ["aite:asked for roots", tellRoots]);
