import type { Transaction } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import type { Observation, Reasoning } from "@/lib/protocols/reasoning";

/** What a pass's drafts rest on. */
export interface DraftReasoning {
  observations: Observation[];
  byEpisode: Partial<Record<string, Reasoning>>;
}

/** Null where the drafts cite nothing. */
export async function loadReasoning(
  tx: Transaction,
  draftRunId: string | null,
): Promise<DraftReasoning | null> {
  const run = await tx.draftRun.findUnique({
    where: { id: draftRunId ?? "" },
    select: {
      observations: true,
      episodes: { select: { id: true, draft: { select: { reasoning: true } } } },
    },
  });
  if (!run?.observations) return null;
  const entries = run.episodes.flatMap(({ id, draft }) =>
    draft?.reasoning ? [[id, fromJson<Reasoning>(draft.reasoning)] as const] : [],
  );
  return { observations: fromJson<Observation[]>(run.observations), byEpisode: Object.fromEntries(entries) };
}
