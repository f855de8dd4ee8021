import { z } from "zod";
import { type Transaction, transaction } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { ffmpegMissing, hasFfmpeg } from "@/lib/platform/media/ffmpeg";
import { connectionTo } from "@/lib/platform/models/connection";
import { wholeNumber } from "@/lib/platform/models/limits";
import { textSchema } from "@/lib/protocols/value";
import { type Actor, authorize } from "@/lib/team/access";
import { requireModel } from "../models/models";
import { requireTurn } from "../runs/controls";
import { createRun, type RunView, viewOfRun, wakeWorker } from "../runs/runs";

export const draftingSchema = z.object({
  modelId: textSchema(100),
  which: z.enum(["undrafted", "failed", "all"]),
  /** Only these, and of these only what `which` takes. */
  itemIds: z.array(textSchema(100)).optional(),
  limit: wholeNumber(1, 1_000_000).optional(),
});

export type DraftingOrder = z.infer<typeof draftingSchema>;

interface Candidate {
  id: string;
  drafted: boolean;
  /** Its last attempt failed, and it has been given no drafts since. */
  failed: boolean;
}

const NOTHING_TO_DRAFT: Readonly<Record<DraftingOrder["which"], string>> = {
  undrafted: "There is nothing to draft: every clip that is ready has drafts or has been begun.",
  failed: "There is nothing to try again: no clip has failed, apart from any that people have begun.",
  all: "There is nothing to draft: every clip that is ready has been begun.",
};

/** Those that failed come last, so that a limit reaches clips that were never tried. */
function candidatesIn(tx: Transaction, projectId: string): Promise<Candidate[]> {
  return tx.$queryRaw<Candidate[]>`
    SELECT item.id, drafts.id IS NOT NULL AS drafted,
      COALESCE(last.state = 'failed' AND (drafts.id IS NULL OR drafts."createdAt" < last."createdAt"), false) AS failed
    FROM "Item" item
    LEFT JOIN "DraftRun" drafts ON drafts.id = item."draftRunId"
    LEFT JOIN LATERAL (
      SELECT step.state, run."createdAt" FROM "Step" step JOIN "Run" run ON run.id = step."runId"
      WHERE step."itemId" = item.id AND run.kind = 'draft' AND step.state <> 'waiting'
      ORDER BY run."createdAt" DESC LIMIT 1
    ) last ON true
    WHERE item."projectId" = ${projectId} AND item.state = 'ready'
      AND item."playableHash" IS NOT NULL AND item."begunAt" IS NULL
    ORDER BY failed, item.key`;
}

function choose(candidates: Candidate[], { which, itemIds, limit }: DraftingOrder): string[] {
  const named = itemIds && new Set(itemIds);
  return candidates
    .filter(({ drafted, failed }) => ({ undrafted: !drafted, failed, all: true })[which])
    .map((candidate) => candidate.id)
    .filter((id) => named?.has(id) ?? true)
    .slice(0, limit);
}

/** Drafts ready items that nobody has begun. A conflict's details hold the `runId` of the run that is under way. */
export async function startDrafting(actor: Actor, projectId: string, order: DraftingOrder): Promise<RunView> {
  await authorize(actor, projectId, "draft");
  // A key that cannot be read is better refused here than in a run that stops.
  const { id: modelId } = connectionTo(await requireModel(order.modelId));
  if (!hasFfmpeg()) throw ffmpegMissing();

  const runId = await transaction(async (tx) => {
    await requireTurn(tx, { projectId, kind: "draft" });
    const itemIds = choose(await candidatesIn(tx, projectId), order);
    if (itemIds.length === 0) {
      const hasClips = (await tx.item.count({ where: { projectId } })) > 0;
      if (!hasClips) throw new ExpectedError("invalid", "This project has no clips yet. Import some first.");
      throw new ExpectedError("unfinished", NOTHING_TO_DRAFT[order.which]);
    }
    return createRun(tx, { projectId, kind: "draft", modelId, itemIds });
  });
  await wakeWorker(runId);
  return viewOfRun(runId);
}
