import { db } from "@/lib/platform/database/client";
import type { Ledger } from "../ledger";
import { countStoredUnheard, findDuplicated, findLost } from "./acknowledged";
import { findOverAssigned } from "./assignments";
import { findDiverged } from "./replay";
import { findStuck } from "./stuck";
import { findMiscounted } from "./tallies";

/** A sentence for each thing that is wrong. */
export type Findings = Record<
  "lost" | "duplicated" | "stuck" | "diverged" | "overassigned" | "errors",
  string[]
>;

/** Holds the whole database to the ledger. Call it once everyone has stopped. */
export async function audit(ledger: Ledger): Promise<{ findings: Findings; storedUnheard: number }> {
  const log = await db().edit.findMany({ orderBy: { sequence: "asc" } });
  return {
    findings: {
      lost: await findLost(ledger, log),
      duplicated: await findDuplicated(ledger, log),
      stuck: await findStuck(ledger),
      diverged: [...(await findDiverged(ledger, log)), ...(await findMiscounted())],
      overassigned: await findOverAssigned(),
      errors: [...ledger.errors],
    },
    storedUnheard: countStoredUnheard(ledger, log),
  };
}
