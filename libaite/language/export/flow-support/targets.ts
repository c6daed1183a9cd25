// From a target's description to Playwright locators, in every visible frame.
import { selectors, type ElementHandle, type Frame, type Locator, type Page } from "@playwright/test";
import type { Condition, Reading } from "./conditions";
import { pageAgent } from "./page-agent";

type Form = "text" | "role" | "name" | "label" | "placeholder" | "testid" | "css" | "xpath";
type PartialForm = `${"text" | "name" | "label" | "placeholder"}Contains`;

/** Every form must hold. `index` counts from 1, or back from -1. */
export type Query = { [form in Form | PartialForm]?: string | string[] } & {
  within?: string | Query;
  index?: number;
};
/** A locator of the strict page, whose JSON is its query. */
export type Target = Query | Locator;

/** A face is what a person clicks: for a hidden checkbox, its label. What is `sighted` is not covered up. */
type Want = "matches" | "faces" | "scopes" | "files" | "sighted";

let registered: Promise<void> | undefined;

export function registerTargets(): Promise<void> {
  return (registered ??= selectors.register("flow-target", pageAgent, { contentScript: true }));
}

function queryOf({ within, index, ...forms }: Query): object {
  if (index !== undefined && (!Number.isInteger(index) || index === 0)) throw new Error(`${index} is not an index`);
  return {
    forms: Object.entries(forms).flatMap(([key, values]) =>
      [values].flat().map((value) => ({ by: key.replace("Contains", ""), value, partial: key.endsWith("Contains") })),
    ),
    within: typeof within === "object" ? queryOf(within) : within,
    index,
  };
}

const selectorOf = (question: object) => `flow-target=${encodeURIComponent(JSON.stringify(question)).replaceAll("'", "%27")}`;

export function locate(root: Page | Frame, target: Query, want: string): Locator {
  const query = { ...queryOf(target), files: want === "files", sighted: want === "sighted" };
  return root.locator(selectorOf({ target: query, want })).describe(JSON.stringify(target));
}

/** Playwright finds the frame of an <object> only from within. */
async function frameOf(owner: ElementHandle): Promise<Frame | null> {
  const framed = await owner.contentFrame();
  for (const frame of framed ? [] : (await owner.ownerFrame())!.childFrames()) {
    if (await owner.evaluate((element, other) => element === other, await frame.frameElement())) return frame;
  }
  return framed;
}

/** Without those that have yet to load, such as a lazy one far below, where a search would hang. */
async function framesAt(owners: Locator): Promise<Frame[]> {
  const frames = await Promise.all((await owners.elementHandles()).map((owner) => frameOf(owner).finally(() => owner.dispose())));
  return frames.filter((frame): frame is Frame => Boolean(frame?.url()));
}

/** One locator for each frame that has a match. */
async function byFrame(root: Page | Frame, target: Query, want: Want, framed: boolean): Promise<Locator[]> {
  const here = locate(root, target, want);
  const found = (await here.count()) ? [here] : [];
  if (!framed) return found;
  for (const frame of await framesAt(locate(root, target, "frames"))) found.push(...(await byFrame(frame, target, want, true)));
  for (const frame of await framesAt(locate(root, target, "framesInScope"))) {
    found.push(...(await byFrame(frame, { ...target, within: undefined }, want, true)));
  }
  return found;
}

const plain = (given: Target) => (given as { toJSON?(): Query }).toJSON?.() ?? (given as Query);

/** Has the main frame look out for the target, until `wasGlimpsed` asks. */
export const watchFor = (page: Page, target: Target) => locate(page, plain(target), "vigil").count();
export const wasGlimpsed = async (page: Page, target: Target) => (await locate(page, plain(target), "glimpse").count()) > 0;

export async function findAll(page: Page, given: Target, want: Want = "matches"): Promise<Locator[]> {
  const target = plain(given);
  const frames = await byFrame(page, target, want, page.frames().length > 1);
  const found = (await Promise.all(frames.map((frame) => frame.all()))).flat();
  const { index } = target;
  if (!index || want === "scopes") return found.length === 1 ? frames : found;
  if (frames.length > 1) throw new Error("an index cannot be counted across frames");
  const chosen = found.at(index > 0 ? index - 1 : index);
  return chosen ? [chosen] : [];
}

export async function findOne(page: Page, target: Target, want?: Want): Promise<Locator> {
  const found = await findAll(page, target, want);
  if (found.length !== 1) throw new Error(`${found.length} visible elements match ${JSON.stringify(target)}`);
  return found[0];
}

function isInView(element: Element): Promise<boolean> {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(([{ intersectionRatio }]) => {
      observer.disconnect();
      resolve(intersectionRatio > 0);
    });
    observer.observe(element);
  });
}

/** With the attributes and styles that the conditions are about. */
export async function readElement(element: Locator, conditions: Condition[] = []): Promise<Reading> {
  const asked = { attrs: conditions.flatMap(({ attr }) => attr ?? []), styles: conditions.flatMap(({ style }) => style ?? []) };
  const reading: Reading = JSON.parse((await element.locator(selectorOf({ asked })).getAttribute("reading", { timeout: 5000 }))!);
  if (conditions.some(({ is }) => is === "in-view") && (await element.evaluate(isInView))) reading.states!.push("in-view");
  return reading;
}
