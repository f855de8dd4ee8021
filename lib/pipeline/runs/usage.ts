import { db } from "@/lib/platform/database/client";
import { shownName } from "../models/archived-name";

/** What a run has had of one model. The tokens are the provider's own counts, of the calls that were made. */
export interface Usage {
  modelName: string;
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** Calls for which the provider gave no count. */
  uncounted: number;
  /** Replies that were stored already, and cost nothing. */
  reused: number;
}

export async function usageOf(runId: string): Promise<Usage[]> {
  const groups = await db().runCall.groupBy({
    by: ["modelId", "isReused"],
    where: { runId },
    _count: { _all: true, inputTokens: true },
    _sum: { inputTokens: true, outputTokens: true },
  });
  if (groups.length === 0) return [];
  const models = await db().model.findMany({
    where: { id: { in: groups.map(({ modelId }) => modelId) } },
    orderBy: { name: "asc" },
  });
  return models.map((model) => {
    const own = groups.filter(({ modelId }) => modelId === model.id);
    const paid = own.find(({ isReused }) => !isReused);
    return {
      modelName: shownName(model),
      calls: paid?._count._all ?? 0,
      inputTokens: paid?._sum.inputTokens ?? 0,
      outputTokens: paid?._sum.outputTokens ?? 0,
      uncounted: paid ? paid._count._all - paid._count.inputTokens : 0,
      reused: own.find(({ isReused }) => isReused)?._count._all ?? 0,
    };
  });
}
