// Child frames, as their parent sees them: which they are, and where their points lie.
/* global addToLook, arm, becomesStill, elementAt, hasArea, inWords, isInert, isVisible, linearTransform, paddingBox */
/* global questions, scrollToPoint, styleOf */
/* exported frameIds, frameOwners, nameFrame, visibleFrames */
"use strict";

/** Chrome's id for the frame that each <iframe> holds. @type {WeakMap<Element, string>} */
const frameIds = new WeakMap();
/** @type {Map<string, WeakRef<Element>>} */
const frameOwners = new Map();

/**
 * Called over the pipe, on the element that holds the frame.
 * @param {Element} owner
 * @param {string} id
 */
function nameFrame(owner, id) {
  frameIds.set(owner, id);
  frameOwners.set(id, new WeakRef(owner));
}

/** @returns {Element[]} */
function visibleFrames() {
  const owners = [...frameOwners.values()].flatMap((owner) => owner.deref() ?? []);
  return owners.filter((owner) => owner.isConnected && isVisible(owner) && hasArea(paddingBox(owner)));
}

/**
 * A point of the frame's own viewport, in this one. Any such transform keeps the box's centre at
 * the centre of its bounding box.
 * @param {Element} owner
 * @param {Point} point
 * @returns {Point}
 */
function pointInParent(owner, { x, y }) {
  const style = styleOf(owner);
  const { offsetWidth, offsetHeight, clientLeft, clientTop } = /** @type {HTMLElement} */ (owner);
  const fromCentre = linearTransform(owner).transformPoint({
    x: x + clientLeft + parseFloat(style.paddingLeft) - offsetWidth / 2,
    y: y + clientTop + parseFloat(style.paddingTop) - offsetHeight / 2,
  });
  const box = owner.getBoundingClientRect();
  return { x: box.left + box.width / 2 + fromCentre.x, y: box.top + box.height / 2 + fromCentre.y };
}

/**
 * @param {{frame: string, x: number, y: number}} question
 * @returns {Aim}
 */
function frameObstacle({ frame, x, y }) {
  const owner = frameOwners.get(frame)?.deref();
  if (!owner?.isConnected) return { state: "gone" };
  if (isInert(owner)) return { state: "disabled" };
  const point = pointInParent(owner, { x, y });
  const hit = elementAt(point.x, point.y);
  return hit === owner ? { state: "ready", ...point } : { state: "covered", by: hit ? inWords(hit) : "the edge of the window" };
}

questions.frameObstacle = frameObstacle;

/**
 * Carries an aim from a child frame into this one. Frames are always waited for: Chrome routes
 * input to another process by what was last drawn.
 * @param {{frame: string, x: number, y: number, kind: InputKind, ms: number, look: number}} question
 * @returns {Promise<Aim>}
 */
questions.aimThrough = async ({ frame, x, y, kind, ms, look }) => {
  const question = { ask: "frameObstacle", frame, x, y };
  const owner = frameOwners.get(frame)?.deref();
  if (!owner) return { state: "gone" };
  if (frameObstacle(question).state === "covered") scrollToPoint(owner, () => pointInParent(owner, question));
  if (!(await becomesStill(owner, performance.now() + ms))) return { state: "moving" };
  const aim = frameObstacle(question);
  if (aim.state === "ready") arm(null, kind);
  else addToLook(look, question, aim);
  return aim;
};

/** @param {{frame: string}} question */
function frameKeysObstacle({ frame }) {
  const owner = frameOwners.get(frame)?.deref();
  return { state: !owner?.isConnected ? "gone" : isInert(owner) ? "disabled" : "ready" };
}

questions.frameKeysObstacle = frameKeysObstacle;

/**
 * Makes sure that keys meant for a child frame do not land in this one.
 * @param {{frame: string, kind: InputKind, look: number}} question
 */
questions.focusThrough = async ({ frame, kind, look }) => {
  const aim = frameKeysObstacle({ frame });
  if (aim.state === "ready") arm(null, kind);
  else addToLook(look, { ask: "frameKeysObstacle", frame }, aim);
  return aim;
};

/**
 * Boxes of a child frame, as boxes of this one.
 * @param {{frame: string, boxes: (Point & {width: number, height: number})[]}} question
 */
questions.lift = ({ frame, boxes }) => {
  const owner = frameOwners.get(frame)?.deref();
  if (!owner?.isConnected) return { boxes: [] };
  return {
    boxes: boxes.map(({ x, y, width, height }) => {
      const corners = [x, x + width].flatMap((at) => [y, y + height].map((down) => pointInParent(owner, { x: at, y: down })));
      const [xs, ys] = [corners.map((at) => at.x), corners.map((at) => at.y)];
      const [left, top] = [Math.min(...xs), Math.min(...ys)];
      return { x: left, y: top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
    }),
  };
};
