import { isDeepStrictEqual } from "node:util";
import { db } from "@/lib/platform/database/client";
import type { Edit as EditRow } from "@/lib/platform/database/generated/client";
import { pointOn } from "@/lib/protocols/review/points";
import type { Ledger } from "../ledger";

/** As the database would hold it: without what is undefined. */
export function asJson(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value));
}

function lostEdits({ edits }: Ledger, log: readonly EditRow[]): string[] {
  const rows = new Map(log.map((row) => [`${row.assignmentId} ${row.id}`, row]));
  return [...edits.values()].flatMap(({ assignmentId, edit, outcomes }) => {
    if (outcomes.length === 0) return [];
    const row = rows.get(`${assignmentId} ${edit.id}`);
    if (!row) return `The edit ${edit.id} is not in the log.`;
    const isAsTold = outcomes.every((outcome) => isDeepStrictEqual(outcome, row.outcome));
    if (isAsTold && isDeepStrictEqual(asJson(edit.change), row.change)) return [];
    return `The edit ${edit.id} is logged otherwise than it was acknowledged.`;
  });
}

async function lostDecisions({ decisions }: Ledger): Promise<string[]> {
  const pairs = await db().qaPair.findMany({ select: { id: true, hash: true, state: true } });
  const stored = new Map(pairs.map(({ id, ...decision }) => [id, decision]));
  return [...decisions]
    .filter(([id, decision]) => !isDeepStrictEqual(stored.get(id), decision))
    .map(([id, { state }]) => `The pair ${id} is not ${state}.`);
}

async function lostPasses({ passes }: Ledger): Promise<string[]> {
  const rulings = await db().ruling.findMany({
    select: { point: true, review: { select: { itemId: true } } },
  });
  const stored = new Set(rulings.map(({ point, review }) => `${review.itemId} ${point}`));
  return passes
    .filter(({ itemId, part }) => !stored.has(`${itemId} ${pointOn(part, "verified")}`))
    .map(({ itemId, part }) => `The lead's pass of ${part} on ${itemId} is gone.`);
}

/** What the server said that it had, and has not. */
export async function findLost(ledger: Ledger, log: readonly EditRow[]): Promise<string[]> {
  return [...lostEdits(ledger, log), ...(await lostDecisions(ledger)), ...(await lostPasses(ledger))];
}

/** Each edit accounts for one row of the log, and no clip is drafted twice. */
export async function findDuplicated({ edits }: Ledger, log: readonly EditRow[]): Promise<string[]> {
  const surplus = log.filter(({ id, assignmentId }) => edits.get(id)?.assignmentId !== assignmentId);
  const redrafted = await db().$queryRaw<{ key: string }[]>`
    SELECT key FROM "Item" item
    WHERE (SELECT count(*) FROM "DraftRun" WHERE "itemId" = item.id) > 1`;
  return [
    ...surplus.map(({ id, assignmentId }) => `The log of ${assignmentId} has a row too many: ${id}.`),
    ...redrafted.map(({ key }) => `"${key}" was given drafts more than once.`),
  ];
}

/** The edits that were stored by a request whose answer never came, and so were sent again: the hard case. */
export function countStoredUnheard({ edits }: Ledger, log: readonly EditRow[]): number {
  return log.filter(({ id, createdAt }) => createdAt.getTime() < (edits.get(id)?.lastSentAt ?? 0) - 1).length;
}
