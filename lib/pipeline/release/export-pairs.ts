import { counted } from "@/lib/formats/count";
import { db, Prisma } from "@/lib/platform/database/client";
import { prepared } from "@/lib/platform/database/prepared";
import { type Actor, authorize } from "@/lib/team/access";
import { countPairs, type PairCounts } from "../qa/validation";
import { requireVariantFinished } from "../variant/stored";

const PAGE_SIZE = 200;

export interface PairExport {
  projectName: string;
  /** What was left out, or why nothing is in it. */
  note: string | undefined;
  /** Whole lines, some hundreds at a time. */
  chunks: AsyncGenerator<string>;
}

/** A page at a time, so that memory stays flat and no transaction stays open on a slow download. */
async function* approvedLines(projectId: string): AsyncGenerator<string> {
  let after = "";
  for (;;) {
    const page = await prepared<{ sortKey: string; line: string }>(
      db(),
      Prisma.sql`
        SELECT "sortKey", line FROM "QaPair"
        WHERE "projectId" = ${projectId} AND state = 'approved' AND "sortKey" > ${after}
        ORDER BY "sortKey" LIMIT ${Prisma.raw(String(PAGE_SIZE))}`,
    );
    const last = page.at(-1);
    if (!last) return;
    yield page.map(({ line }) => `${line}\n`).join("");
    after = last.sortKey;
  }
}

function noteOn({ pending, approved, rejected }: PairCounts): string | undefined {
  if (approved > 0)
    return pending > 0 ? `Left out: ${counted(pending, "pair")} still to be validated.` : undefined;
  if (pending > 0)
    return `The export is empty: no pair is approved yet (${counted(pending, "pair")} to validate).`;
  if (rejected > 0) return "The export is empty: every pair was rejected.";
  return "The export is empty: there are no QA pairs yet. They are made when chains are verified.";
}

/** The approved pairs as JSON Lines, by clip, time, chain and task. */
export async function exportPairs(actor: Actor, projectId: string): Promise<PairExport> {
  const { project } = await authorize(actor, projectId, "export");
  requireVariantFinished(project);
  return {
    projectName: project.name,
    note: noteOn(await countPairs(projectId)),
    chunks: approvedLines(projectId),
  };
}
