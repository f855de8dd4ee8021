import { z } from "zod";
import { db, transaction } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { textSchema } from "@/lib/protocols/text-schema";
import { type Actor, authorize } from "@/lib/team/access";
import { lockItem } from "../items";
import { contentOf, lineOf } from "./stored-pair";
import { countPairs, decidableStateSchema, type PairCounts, type PairView, viewOfPair } from "./validation";
import { admitValidator } from "./validators";

export const decisionSchema = z
  .object({
    hash: z.string().describe("The pair's hash as it was seen, so that nobody decides on an outdated pair."),
    state: decidableStateSchema,
    wording: textSchema().optional().describe("New task and context prose. Left out, it stays as it is."),
    reason: textSchema(2000).optional(),
  })
  .refine((decision) => decision.state !== "rejected" || decision.reason !== undefined, {
    path: ["reason"],
    error: "Say why the pair is rejected.",
  });

export type Decision = z.infer<typeof decisionSchema>;

export async function decidePair(
  actor: Actor,
  pairId: string,
  { hash, state, wording, reason }: Decision,
): Promise<{ pair: PairView; counts: PairCounts }> {
  const episode = await db().episode.findFirst({
    where: { pairs: { some: { id: pairId } } },
    include: { item: true },
  });
  if (!episode) throw new ExpectedError("not_found", "There is no such pair.");
  const { project } = await authorize(actor, episode.projectId, "validate");
  await admitValidator(project, episode.item, actor.id);

  const decided = await transaction(async (tx) => {
    await lockItem(tx, episode.itemId);
    const row = await tx.qaPair.findUniqueOrThrow({ where: { id: pairId } });
    if (row.hash !== hash || row.state === "outdated") {
      throw new ExpectedError(
        "conflict",
        "This pair's chain changed while you were looking. Check it again.",
      );
    }
    const content = contentOf(row);
    const chosen = wording ?? row.rewording;
    const rewording = chosen === content.pair.wording ? null : chosen;
    const isDecided = state !== "pending";
    return tx.qaPair.update({
      where: { id: pairId },
      data: {
        state,
        rewording,
        line: lineOf(content, rewording),
        rejection: state === "rejected" ? reason : null,
        decidedById: isDecided ? actor.id : null,
        decidedAt: isDecided ? new Date() : null,
      },
    });
  });
  return { pair: viewOfPair(decided), counts: await countPairs(episode.projectId) };
}
