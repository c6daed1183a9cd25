// Checks that passed while an action's work went on, and that the rest of the work may undo.
import { refusedWrites, type Action, type Flight } from "./traffic";

export type Claim = {
  what: string;
  action: Action;
  /** When what it saw came to the page. */
  cameAt: number;
  /** The action's writes that had no answer yet. */
  unanswered: Flight[];
  /** It is about what the work had yet to touch, or about a number of things. */
  mustLast: boolean;
  /** Throws unless it holds within that time, by default its own. */
  lookAgain: (timeout?: number) => Promise<void>;
};

const holds = (claim: Claim) => claim.lookAgain(0).then(() => true, () => false);

/** A page may show success at once, whatever the server says then. A test means a refusal if it checks what the page says to it. */
async function judgeRefusal(write: Flight, claims: Claim[]): Promise<void> {
  const { why, at, isStaged } = write.refusal!;
  const brought = claims.filter(({ cameAt }) => cameAt >= write.action.began);
  const isEarly = ({ unanswered, cameAt }: Claim) => unanswered.includes(write) || cameAt < Math.floor(at);
  const told = brought.findIndex((claim) => !isEarly(claim));
  for (const claim of told < 0 ? brought : brought.slice(0, told)) {
    // Behind a mock, or offline, the page may go on as it is. Otherwise it must own up, and take the success back.
    const isMeant = isStaged ? told >= 0 || (await holds(claim)) : told >= 0 && !(await holds(claim));
    if (isMeant) continue;
    throw new Error(`${claim.what} held at first, but the write behind it then failed: ${write.method} ${write.url}: ${why}`);
  }
}

/** Once the action's work is over. A later action may change the page, but makes no refusal good. */
export async function review(action: Action, claims: Claim[], isLatest: boolean): Promise<void> {
  for (const write of refusedWrites(action)) await judgeRefusal(write, claims);
  // A write that the action does not answer for counts if the page takes something back.
  const isDoubted = ({ unanswered }: Claim) => unanswered.some((write) => write.refusal && !action.writes.includes(write));
  for (const claim of isLatest ? claims : []) {
    if (claim.mustLast || (claim === claims.at(-1) && isDoubted(claim) && !action.isLenient)) await claim.lookAgain();
  }
}
