export { Flow, type Fixtures } from "./flow";
export { the } from "./subjects";
export { beside, env, form, json, sql, totp } from "./values";
