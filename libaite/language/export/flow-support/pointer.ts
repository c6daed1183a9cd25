// Where on an element the pointer goes, and drags by a distance.
import type { Locator } from "@playwright/test";

/** "10,20" or "50%,90%", from the element's top left corner. */
export async function positionOn(element: Locator, at: string | undefined) {
  if (!at) return undefined;
  const { width, height } = (await element.boundingBox())!;
  const [x, y] = at.split(",").map((part, axis) => parseFloat(part) * (part.includes("%") ? [width, height][axis] / 100 : 1));
  if (!(x <= width && y <= height)) throw new Error(`the point ${at} lies outside the element`);
  return { x, y };
}

export async function dragBy(element: Locator, by: string, at = "50%,50%"): Promise<void> {
  const { mouse } = element.page();
  const position = (await positionOn(element, at))!;
  await element.hover({ position });
  const box = (await element.boundingBox())!;
  const [right, down] = by.split(",").map(Number);
  await mouse.down();
  await mouse.move(box.x + position.x + right, box.y + position.y + down, { steps: 8 });
  await mouse.up();
}
