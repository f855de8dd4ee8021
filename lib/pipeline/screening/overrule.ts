import { z } from "zod";
import { counted } from "@/lib/formats/count";
import { transaction } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { textSchema } from "@/lib/protocols/text-schema";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { authorizeItemFor } from "../item-access";
import { facetState } from "./facets";
import { cardOfItem, type ScreeningCard } from "./grid";
import { screenerIn } from "./screening-request";
import { type Choice, storeChoice, storeFacets } from "./store";

const keepSchema = z.boolean().nullable().describe("False screens out. Null leaves it to the model.");

export const choiceSchema = z.object({ itemIds: z.array(z.uuid()).min(1), keep: keepSchema });

export const overrulingSchema = z.object({
  keep: keepSchema.optional(),
  facets: z
    .record(textSchema(100), textSchema(100).nullable())
    .optional()
    .describe('By key: one of its options, "" for none, or null to leave it to the model.'),
});

export type Overruling = z.infer<typeof overrulingSchema>;

export interface Chosen {
  /** What to send to undo it. */
  before: Choice[];
}

export async function chooseClips(
  actor: Actor,
  projectId: string,
  { itemIds, keep }: z.infer<typeof choiceSchema>,
): Promise<Chosen> {
  await authorize(actor, projectId, "draft");
  const before = await transaction(async (tx) => {
    const found = await storeChoice(tx, { projectId, itemIds, keep, by: actor.name });
    if (found.length === new Set(itemIds).size) return found;
    throw new ExpectedError("invalid", "itemIds: some of these are not clips of this project.");
  });
  const verb = keep === null ? "left to the screening model" : keep ? "kept" : "screened out";
  await logActivity(actor, projectId, `${verb} ${counted(before.length, "clip")}`);
  return { before };
}

export async function overrule(
  actor: Actor,
  itemId: string,
  { keep, facets }: Overruling,
): Promise<ScreeningCard> {
  const { item, project } = await authorizeItemFor(actor, itemId, "draft");
  const screener = screenerIn(project);
  await transaction(async (tx) => {
    const now = await tx.item.findUniqueOrThrow({ where: { id: itemId }, include: { screening: true } });
    for (const [key, value] of Object.entries(facets ?? {})) {
      const facet = screener.facets.find((each) => each.key === key);
      if (!facet) {
        const keys = screener.facets.map((each) => each.key).join(", ");
        throw new ExpectedError("invalid", `facets: "${key}" is not one of ${keys}.`);
      }
      if (value && !facet.options.includes(value)) {
        throw new ExpectedError(
          "invalid",
          `facets.${key}: "${value}" is not one of ${facet.options.join(", ")}.`,
        );
      }
      if (facetState(now, now.screening, key).from === "given") {
        const message = `The ${key} of "${item.key}" came with it. Change it in the manifest, and import that again.`;
        throw new ExpectedError("conflict", message);
      }
    }
    if (facets) await storeFacets(tx, itemId, facets);
    if (keep !== undefined)
      await storeChoice(tx, { projectId: project.id, itemIds: [itemId], keep, by: actor.name });
  });
  return cardOfItem(itemId, screener);
}
