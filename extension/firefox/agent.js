// What the agent adds under Firefox, whose protocol says less, and says it later, than Chrome's.
"use strict";

/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();

/** @param {Event} event */
function hearClosedRoot(event) {
  const root = /** @type {CustomEvent} */ (event).detail;
  closedRoots.set(root.host, root);
}

/** @param {Event} event */
function hearNavigate(event) {
  const { destination, downloadRequest } = /** @type {any} */ (event);
  if (destination.sameDocument || downloadRequest !== null) return;
  // A router may yet take it over.
  const wasTaken = () => event.defaultPrevented || Reflect.get(window, "navigation").transition || location.href === destination.url;
  notify({ firefox: "leaving" });
  setTimeout(() => wasTaken() && !isUnloading && notify({ firefox: "staying" }));
}

let isUnloading = false;

/** @param {SubmitEvent} event */
function hearSubmit(event) {
  const form = /** @type {Element} */ (event.target);
  const isElsewhere = attributeOf(form, "target") || attributeOf(form, "method") === "dialog" || event.submitter?.matches("[formmethod=dialog], [formtarget]");
  if (!event.defaultPrevented && !isElsewhere) notify({ firefox: "leaving" });
}

hosting.closedRootOf = (element) => closedRoots.get(element) ?? null;
hosting.requestsAreToldAfterMs = 250;
performance.addEventListener("aite:closed root", hearClosedRoot);
Reflect.get(window, "navigation")?.addEventListener("navigate", hearNavigate);
addEventListener("beforeunload", () => (isUnloading = true));
addEventListener("submit", () => addEventListener("submit", hearSubmit, { once: true }), true);
addEventListener("dragstart", (event) => event.isTrusted && !event.defaultPrevented && notify({ firefox: "drag" }));
Object.assign(globalThis, { answer, elementOf, nameFrame });
