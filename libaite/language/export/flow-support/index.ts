export { devices, test } from "@playwright/test";
export { Flow, type Fixtures } from "./flow";
export { expect, on } from "./strict";
export type { Use } from "./surroundings";
export { the } from "./subjects";
export { beside, env, form, json, sql, totp } from "./values";
