import { z } from "zod";
import { db, type Prisma, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Item, Project } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import type { FieldValue, Values } from "@/lib/protocols/field";
import { proseOf, withProse } from "@/lib/protocols/prose";
import type { Origin, Origins } from "@/lib/protocols/submitted";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { lockItem } from "../items";
import { shownName } from "../models/archived-name";
import { protocolOf } from "../projects";
import { changeVerified } from "../review/verified";

/** `pending` takes a decision back. */
export const polishDecisionSchema = z.object({ state: z.enum(["accepted", "declined", "pending"]) });

export type PolishDecision = z.infer<typeof polishDecisionSchema>["state"];

const WITH_CONTEXT = {
  episode: { include: { resolution: true } },
  run: { include: { model: true } },
} satisfies Prisma.PolishInclude;

interface Deciding {
  tx: Transaction;
  project: Project;
  item: Item;
  polish: Prisma.PolishGetPayload<{ include: typeof WITH_CONTEXT }>;
}

/** Undefined unless the verified field still holds these very words. */
function standing(
  { polish: { episode, field } }: Deciding,
  text: string,
): { value: FieldValue; origin: Origin } | undefined {
  const value = fromJson<Values>(episode.resolution?.values ?? {})[field];
  const origin = fromJson<Origins>(episode.resolution?.origins ?? {})[field];
  return value !== undefined && origin && proseOf(value) === text ? { value, origin } : undefined;
}

async function accept(deciding: Deciding, actor: Actor): Promise<void> {
  const { tx, project, item, polish } = deciding;
  const now = standing(deciding, polish.before);
  if (!now || polish.language !== protocolOf(project).settings.answerLanguage) {
    throw new ExpectedError(
      "conflict",
      "This suggestion is outdated: the text or the answer language has changed.",
    );
  }
  const model = polish.run.model ? shownName(polish.run.model) : "";
  // However often a text is polished, the raw one is what a person wrote or verified.
  const raw = now.origin.polish?.raw ?? now.value;
  await changeVerified(tx, project, item, {
    id: polish.episodeId,
    method: "polished",
    values: { [polish.field]: withProse(now.value, polish.after) },
    origins: { [polish.field]: { ...now.origin, polish: { raw, model, acceptedBy: actor.id } } },
  });
  await tx.polish.update({ where: { id: polish.id }, data: { originBefore: toJson(now.origin) } });
}

async function takeBack(deciding: Deciding): Promise<void> {
  const { tx, project, item, polish } = deciding;
  const now = standing(deciding, polish.after);
  if (!now?.origin.polish) {
    throw new ExpectedError("conflict", "This cannot be undone: the text has been changed again since.");
  }
  await changeVerified(tx, project, item, {
    id: polish.episodeId,
    method: "revised",
    values: { [polish.field]: withProse(now.value, polish.before) },
    origins: { [polish.field]: fromJson<Origin>(polish.originBefore) },
  });
}

/** The same decision twice is one decision. */
export async function decidePolish(
  actor: Actor,
  projectId: string,
  id: string,
  state: PolishDecision,
): Promise<void> {
  const { project } = await authorize(actor, projectId, "review");
  const found = await db().polish.findFirst({
    where: { id, state: { not: "unchanged" }, episode: { projectId } },
    include: { episode: true },
  });
  if (!found) throw new ExpectedError("not_found", "This project has no such suggestion.");
  const { itemId } = found.episode;

  const done = await transaction(async (tx) => {
    const item = await lockItem(tx, itemId);
    const polish = await tx.polish.findUniqueOrThrow({ where: { id }, include: WITH_CONTEXT });
    if (polish.state === state) return undefined;
    const deciding = { tx, project, item, polish };
    if (state === "accepted") await accept(deciding, actor);
    else if (polish.state === "accepted") await takeBack(deciding);
    await tx.polish.update({ where: { id }, data: { state } });

    // A line for each text would drown the log, and each accepted one names its person anyway.
    if (polish.state === "accepted") return `took back a model's wording in "${item.key}"`;
    const decided = await tx.polish.count({
      where: { runId: polish.runId, episode: { itemId }, state: { in: ["accepted", "declined"] } },
    });
    return state !== "pending" && decided === 1 ? `decided on a model's wording in "${item.key}"` : undefined;
  });
  if (done) await logActivity(actor, projectId, done);
}
