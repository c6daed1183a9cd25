// Whether an action still causes what it caused when the script's lock was written.

/** An expected `url` is a path, in which * stands for one segment. `ok` says that a write succeeded. */
export type Effect = { kind: string; method?: string; url?: string; ok?: boolean; slow?: boolean };

function segmentsOf(address: string): string[] {
  const { pathname, hash } = new URL(address, "http://host");
  const route = /^#[/!]/.test(hash) ? hash.split("?")[0] : "";
  return (pathname.split(";")[0] + route).replace(/\/$/, "").split("/");
}

function isSame(expected: Effect, seen: Effect): boolean {
  if (expected.kind !== seen.kind || expected.method !== seen.method) return false;
  const [wanted, found] = [segmentsOf(expected.url!), segmentsOf(seen.url!)];
  return wanted.length === found.length && wanted.every((segment, at) => segment === "*" || segment === found[at]);
}

const inWords = (effect: Effect) => `${effect.method ?? "navigation to"} ${effect.url}`;

/** What is wrong so far. `fatal` is false for what is only worth waiting for. */
export function judgeEffects(expected: Effect[], seen: Effect[]): { problem: string; fatal: boolean } | null {
  for (const effect of expected.filter(({ ok }) => ok)) {
    const sent = seen.filter((other) => isSame(effect, other));
    if (!sent.length || sent.some(({ ok }) => ok)) continue;
    const failed = sent.every(({ ok }) => ok === false);
    if (failed || !effect.slow) return { problem: `${inWords(effect)} used to succeed, and now fails`, fatal: failed };
  }
  if (expected.some((effect) => seen.some((other) => isSame(effect, other)))) return null;
  const didSomethingElse = seen.some(({ kind, ok }) => kind !== "write" || ok);
  return { problem: `no effect: this used to cause ${expected.map(inWords).join(", ")}`, fatal: !didSomethingElse };
}
