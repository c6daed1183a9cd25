// The header's surroundings, as a browser context is given them.
import type { BrowserContext, BrowserContextOptions, Page } from "@playwright/test";

export type Use = BrowserContextOptions;
export type Surroundings = {
  /** As for `test.use`, which only a spec can call. */
  use?: Use;
  cpu?: "slow";
  /** Where the pages' clock starts; "now" if the test only moves it. */
  clock?: string;
};

/** A time with no offset is in the test's zone. */
function instantOf(written: string, timeZone: string | undefined): number {
  const time = written.replace(" ", "T");
  if (/T.*[Z+-]/i.test(time)) return Date.parse(time);
  const asUtc = Date.parse(time.includes("T") ? `${time}Z` : time);
  const offsetAt = (instant: number) => Date.parse(`${new Date(instant).toLocaleString("sv", { timeZone }).replace(" ", "T")}Z`) - instant + (instant % 1000);
  return asUtc - offsetAt(asUtc - offsetAt(asUtc));
}

export async function startClock(context: BrowserContext, { clock, use }: Surroundings): Promise<void> {
  if (clock) await context.clock.install({ time: clock === "now" ? Date.now() : instantOf(clock, use?.timezoneId) });
}

/** Only Chromium can. */
export async function slowDown(page: Page, { cpu }: Surroundings): Promise<void> {
  if (cpu) await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 6 });
}
