// Choosing the point at which the pointer really reaches an element.
/* global CONTROLS, FIELDS, TICKS, addToLook, arm, becomesStill, boxHolderOf, bringIntoView, comesToRest, controlOf */
/* global elementOf, faceOf, flatClosest, flatParent, forgetPage, frameIds, holds, hosting, inWords, isA */
/* global isBeyond, isDisabled, isInert, isSpeck, isVisible, labelsOf, lineage, mayBeMoving, nameOf, pointAt */
/* global pointsOn, questions, renderedText, scrollToPoint, scrollersOf, shadowOf, shellOf, styleOf */
/* exported CLICKABLE, elementAt, standsFor */
"use strict";

/** @typedef {{state: string, by?: string, x?: number, y?: number, unguarded?: boolean, width?: number, height?: number}} Aim */

const CLICKABLE = "button, a[href], summary, [role=button], [role=link], [role=menuitem], [role=option], [role=tab]";
/** Sticky headers and footers cover different parts of the screen. @type {ScrollLogicalPosition[]} */
const ALIGNMENTS = ["center", "end", "start"];

/**
 * @param {number} x
 * @param {number} y
 * @returns {Element | null}
 */
function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let shadow = hit && shadowOf(hit); hit && shadow; shadow = shadowOf(hit)) {
    // Slotted text reports its host; the list has what is really drawn there first.
    const inner = shadow.elementFromPoint(x, y);
    const deeper = inner === hit ? shadow.elementsFromPoint(x, y)[0] : inner;
    if (!deeper || deeper === hit || !holds(hit, deeper)) break;
    hit = deeper;
  }
  return (hit instanceof HTMLImageElement && hit.useMap && hosting.areaAt(hit, x, y)) || hit;
}

/**
 * Whether `hit` is the shape or the control that these words are the caption of.
 * @param {Element} hit
 * @param {Element} caption
 */
function isCaptioned(hit, caption) {
  const words = renderedText(caption);
  if (!words || flatClosest(caption, CONTROLS)) return false;
  if (hit instanceof SVGElement && caption instanceof SVGElement) {
    const group = flatParent(hit);
    return group instanceof SVGGElement && holds(group, caption) && (styleOf(caption).pointerEvents === "none" || renderedText(group) === words);
  }
  const around = lineage(caption).slice(1, 4).filter((at) => renderedText(at) === words && !isA(at, "body, html"));
  const control = flatClosest(hit, CONTROLS);
  if (control && lineage(caption).slice(1, 4).some((at) => holds(at, control)) && nameOf(control) === words) return true;
  return around.some((at) => holds(at, hit)) && (isA(hit, FIELDS) || (styleOf(caption).pointerEvents === "none" && holds(hit, caption)));
}

/**
 * Whether the pointer on `hit` acts on `element`.
 * @param {Element | null} hit
 * @param {Element} element
 */
function standsFor(hit, element) {
  if (!hit) return false;
  if (holds(element, hit) || controlOf(hit) === element || hit === controlOf(element)) return true;
  const control = flatClosest(element, CLICKABLE);
  if (control !== null && flatClosest(hit, CLICKABLE) === control) return true;
  const face = shellOf(element) ?? faceOf(element);
  return (face !== null && !(face instanceof HTMLLabelElement) && holds(face, hit)) || isCaptioned(hit, element);
}

/**
 * A row's Delete button may lie at the row's centre, and a link in a checkbox's label.
 * @param {Element} hit
 * @param {Element} element
 */
function isOtherControl(hit, element) {
  const control = flatClosest(hit, `${CLICKABLE}, ${TICKS}`);
  if (!control || !holds(element, control) || control === element || control === controlOf(element)) return false;
  return renderedText(control) !== renderedText(element);
}

/**
 * @param {Element} element
 * @param {Spot} [at]
 * @returns {Aim}
 */
function reachPoint(element, at) {
  /** @type {Element | null} */
  let cover = null;
  const face = faceOf(element) ?? element;
  const own = face !== element && !isSpeck(element.getBoundingClientRect()) ? [element] : [];
  const faces = at ? [face] : [...own, face, shellOf(element) ?? face, ...labelsOf(element).filter(isVisible)];
  for (const holder of new Set(faces)) {
    for (const point of at ? [pointAt(holder, at)] : pointsOn(holder)) {
      const hit = elementAt(point.x, point.y);
      if (hit && standsFor(hit, element) && (at || hit === element || !isOtherControl(hit, holder))) {
        return { state: "ready", ...point, unguarded: frameIds.has(hit) };
      }
      cover ??= hit;
    }
  }
  return { state: "covered", by: cover ? inWords(cover) : "the edge of the window" };
}

/**
 * What keeps the pointer from an element as the page stands.
 * @param {{handle: number, kind: InputKind, at?: Spot}} question
 * @returns {Aim}
 */
function obstacleOf({ handle, kind, at }) {
  const element = elementOf(handle);
  if (!element || !faceOf(element)) return { state: "gone" };
  if (kind === "hover" ? isInert(element) : isDisabled(element)) return { state: "disabled" };
  if (at && isBeyond(faceOf(element) ?? element, at)) return { state: "outside" };
  return reachPoint(element, at);
}

questions.obstacle = obstacleOf;

/**
 * @param {{handle: number, kind: InputKind, at?: Spot}} question
 * @returns {Aim}
 */
function scrollUntilReached(question) {
  let aim = obstacleOf(question);
  for (const block of [...ALIGNMENTS, ALIGNMENTS[0]]) {
    const element = elementOf(question.handle);
    if (aim.state !== "covered" || !element) break;
    const [holder, { at }] = [boxHolderOf(element), question];
    if (at) scrollToPoint(holder, () => pointAt(holder, at));
    else bringIntoView(element, { block, inline: "center" });
    forgetPage();
    aim = obstacleOf(question);
  }
  return aim;
}

/**
 * Scrolls to the element, waits until it is still, and arms the guard for it.
 * @param {{handle: number, kind: InputKind, at?: Spot, ms: number, look: number}} question
 * @returns {Promise<Aim>}
 */
questions.aim = async ({ handle, kind, at, ms, look }) => {
  const question = { ask: "obstacle", handle, kind, at };
  const element = elementOf(handle);
  const deadline = performance.now() + ms;
  if (!element) return { state: "gone" };
  const face = faceOf(element) ?? element;
  let aim = obstacleOf(question);
  const mayScroll = aim.state === "covered";
  if (mayScroll || (aim.state === "ready" && mayBeMoving(face))) {
    // Something that slides in must not be scrolled to on its way.
    if (mayBeMoving(face) && !(await comesToRest(face, deadline))) return { state: face.isConnected ? "moving" : "gone" };
    const scrolls = obstacleOf(question).state === "covered";
    aim = scrollUntilReached(question);
    // The page hears of a scroll on its next frame, and may answer by closing a menu or redrawing.
    if (scrolls && aim.state === "ready") aim = (await becomesStill(face, deadline)) ? obstacleOf(question) : { state: "gone" };
  }
  if (aim.state === "ready") arm(element, kind);
  else addToLook(look, question, aim);
  return aim;
};

/** Where the destination of the drag under way stood, in the page's own coordinates. @type {WeakMap<Element, Point>} */
const stoodAt = new WeakMap();

/**
 * How far the scrollers around an element have scrolled.
 * @param {Element} element
 * @returns {Point}
 */
function scrolledBy(element) {
  const scrollers = scrollersOf(element);
  return { x: scrollers.reduce((sum, at) => sum + at.scrollLeft, 0), y: scrollers.reduce((sum, at) => sum + at.scrollTop, 0) };
}

/**
 * Where a drag should end. What is being dragged covers it, so only its place is asked. Once the
 * pointer is `near`, the destination may make way, and the drop belongs where it stood.
 * @param {{handle: number, at?: Spot, near?: boolean}} question
 * @returns {Aim}
 */
questions.landing = ({ handle, at, near }) => {
  const element = elementOf(handle);
  if (!element) return { state: "gone" };
  const holder = boxHolderOf(element);
  const stood = near ? stoodAt.get(element) : undefined;
  const { width, height } = holder.getBoundingClientRect();
  if (stood) return { state: "ready", width, height, x: stood.x - scrolledBy(holder).x, y: stood.y - scrolledBy(holder).y };
  const locate = () => pointAt(holder, at ?? "50%,50%");
  const hit = elementAt(locate().x, locate().y);
  if (!hit || (!standsFor(hit, element) && scrollersOf(holder).length > 1)) {
    if (!at) holder.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    else if (!hit) scrollToPoint(holder, locate);
  }
  const [point] = at ? [locate()] : pointsOn(holder);
  if (!point || !elementAt(point.x, point.y)) return { state: "covered", by: "the edge of the window" };
  stoodAt.set(element, { x: point.x + scrolledBy(holder).x, y: point.y + scrolledBy(holder).y });
  return { state: "ready", width, height, ...point };
};
