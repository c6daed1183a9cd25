// What the agent adds under Firefox, whose protocol says less, and says it later, than Chrome's.
/* global answer, attributeOf, elementOf, hosting, imageOf, nameFrame, notify */
"use strict";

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

/**
 * Firefox's own saving of a link goes past the protocol, so it is done as a download.
 * @param {MouseEvent} event
 */
function saveLink(event) {
  const link = event.composedPath().find((at) => at instanceof HTMLAnchorElement);
  if (!link?.href || !event.altKey || !event.isTrusted || event.defaultPrevented) return;
  event.preventDefault();
  Object.assign(document.createElement("a"), { href: link.href, download: link.download }).click();
}

/**
 * @param {HTMLAreaElement} area
 * @param {number} x from the image's corner
 * @param {number} y
 */
function areaHolds({ shape, coords }, x, y) {
  const numbers = coords.split(/[\s,;]+/).filter(Boolean).map(Number);
  const [left, top, right, bottom] = numbers;
  if (/^circ/i.test(shape)) return Math.hypot(x - left, y - top) <= right;
  if (/^poly/i.test(shape)) return Boolean(new OffscreenCanvas(1, 1).getContext("2d")?.isPointInPath(new Path2D(`M${numbers.join(" ")}z`), x, y));
  return shape === "default" || (x >= left && x < right && y >= top && y < bottom);
}

/** A phone lays such a page out wider than its screen. */
function noteWidePage() {
  const wishes = [...document.querySelectorAll("meta[name=viewport i]")].map((meta) => attributeOf(meta, "content")).join();
  if (window === top && location.protocol.startsWith("http") && !/device-width|initial-scale/i.test(wishes)) notify({ firefox: "wide" });
}

/** @type {(image: Element, x: number, y: number) => Element | null} */
hosting.areaAt = (image, x, y) => {
  const { left, top } = image.getBoundingClientRect();
  return [...document.querySelectorAll("area")].find((area) => imageOf(area) === image && areaHolds(area, x - left, y - top)) ?? null;
};
Reflect.get(window, "navigation")?.addEventListener("navigate", hearNavigate);
addEventListener("load", noteWidePage);
addEventListener("beforeunload", () => (isUnloading = true));
addEventListener("submit", () => addEventListener("submit", hearSubmit, { once: true }), true);
addEventListener("click", ({ altKey }) => altKey && addEventListener("click", saveLink, { once: true }), true);
addEventListener("dragstart", (event) => event.isTrusted && !event.defaultPrevented && notify({ firefox: "drag" }));
Object.assign(globalThis, { answer, elementOf, nameFrame });
