import { getReviewPage } from "@/lib/pipeline/review/sheet";
import { passPart } from "@/lib/pipeline/review/rulings";
import { db } from "@/lib/platform/database/client";
import type { FieldValue, Values } from "@/lib/protocols/field";
import type { Origins } from "@/lib/protocols/submitted";
import type { Verdict } from "@/lib/protocols/verdict";
import type { Actor } from "@/lib/team/access";

export function corrected(value: FieldValue): Verdict {
  return { kind: "corrected", value };
}

export async function sheetOf(lead: Actor, projectId: string, item?: string) {
  return (await getReviewPage(lead, projectId, { item })).sheet!;
}

/** Verifies a part with these values, by the end of their points: `kept`, `field/intensity`. */
export async function pass(
  lead: Actor,
  projectId: string,
  itemId: string,
  part: string,
  values: Record<string, FieldValue | null> = {},
) {
  const { columns } = await sheetOf(lead, projectId, itemId);
  const choices = Object.fromEntries(
    Object.entries(values).map(([point, value]) => [`${part}/${point}`, { value }]),
  );
  await passPart(lead, itemId, {
    voices: columns.filter(({ counts }) => counts).map(({ id }) => id),
    part,
    choices,
  });
}

/** In the order of the item's episodes; null for one that is not verified. */
export async function verifiedOn(itemId: string) {
  const episodes = await db().episode.findMany({
    where: { itemId },
    include: { resolution: true },
    orderBy: { position: "asc" },
  });
  return episodes.map(
    ({ resolution }) =>
      resolution as { method: string; number: number; values: Values; origins: Origins } | null,
  );
}
