// The shadow roots that scripts make, which raise no mutation. The agent then need not search for them.
/* global apply, dispatch, listen, wrap */
"use strict";

const RelatedEvent = FocusEvent;

/** @type {WeakRef<ShadowRoot>[]} */
const untoldRoots = [];
let isTellingRoots = false;

/** @param {ShadowRoot | undefined} root */
function tellRoot(root, type = "aite:closed root") {
  // A page may borrow this frame's attachShadow for an element of its own.
  const view = root?.ownerDocument.defaultView ?? window;
  // An event's `detail` does not cross into another world, but its related target does.
  apply(dispatch, view.performance, [new RelatedEvent(type, { relatedTarget: root })]);
}

wrap(Element.prototype, "attachShadow", (native, self, args) => {
  const root = apply(native, self, args);
  if (self.isConnected && (isTellingRoots || root.ownerDocument !== document)) tellRoot(root, "aite:new root");
  if (root.mode !== "closed") return root;
  if (isTellingRoots || root.ownerDocument !== document) tellRoot(root);
  if (!isTellingRoots) untoldRoots.push(new WeakRef(root));
  return root;
});

/** @param {Event} event */
function beginTellingRoots(event) {
  event.preventDefault();
  isTellingRoots = true;
  for (const untold of untoldRoots.splice(0)) tellRoot(untold.deref());
}

apply(listen, performance, ["aite:asked for roots", beginTellingRoots]);
