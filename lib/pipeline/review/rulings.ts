import { z } from "zod";
import { Prisma, transaction, type Transaction } from "@/lib/platform/database/client";
import { toJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { fieldValueSchema } from "@/lib/protocols/edit";
import type { FieldValue } from "@/lib/protocols/field";
import { type Choice, pointOn, readPoint, WHOLE_ITEM } from "@/lib/protocols/review/points";
import { textSchema } from "@/lib/protocols/text-schema";
import { valueSchema } from "@/lib/protocols/value-schema";
import { fieldsOnOrOff } from "@/lib/protocols/variant/reading";
import type { Actor } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { authorizeItemFor } from "../item-access";
import { lockItem } from "../items";
import { protocolOf } from "../projects";
import { noteSighting } from "../sightings";
import { compareIn, type Hearing, loadHearing, type OpenReview } from "./hearing";
import { reconsider } from "./reconsider";

const choiceSchema = z.object({ value: fieldValueSchema.nullable() });
const pointSchema = textSchema(200);
const voicesSchema = z.array(z.string()).describe("The ids of the answers that count, as they were seen.");

const causeSchema = z.enum(["ambiguous_clip", "guidelines_gap", "slip"]);

export const rulingSchema = z.object({
  voices: voicesSchema,
  point: pointSchema.describe("`item/suitable`, `EPISODE/kept`, `EPISODE/field/KEY`, …"),
  choice: choiceSchema.nullable().optional().describe("Null takes it back. Left out, it stays."),
  cause: causeSchema.nullable().optional(),
});

export const passSchema = z.object({
  voices: voicesSchema,
  part: textSchema(100).describe("An episode's id, or `item` for the clip as a whole."),
  choices: z.record(pointSchema, choiceSchema).describe("By point: all of the part's, as they were seen."),
});

export type OpenHearing = Hearing & { review: OpenReview };

/** Runs `work` on an item's open review, under its lock. */
export async function inReview(
  actor: Actor,
  itemId: string,
  work: (tx: Transaction, hearing: OpenHearing) => Promise<void>,
): Promise<Pick<Hearing, "project" | "item">> {
  const { project, item } = await authorizeItemFor(actor, itemId, "review");
  await noteSighting(itemId, actor.id);
  await transaction(async (tx) => {
    const { review, ...hearing } = await loadHearing(tx, project, await lockItem(tx, itemId));
    if (!review) throw new ExpectedError("conflict", `"${item.key}" is not in review any more.`);
    await work(tx, { ...hearing, review });
  });
  return { project, item };
}

function requireAsSeen({ isWaiting, item, case: { voices } }: Hearing, seen: readonly string[]): void {
  if (isWaiting) throw new ExpectedError("conflict", `"${item.key}" is waiting for an annotator.`);
  if (voices.length !== seen.length || !voices.every(({ id }) => seen.includes(id)))
    throw new ExpectedError(
      "conflict",
      `The answers on "${item.key}" changed while you were looking. Look again.`,
    );
}

function schemaOfPoint(hearing: Hearing, point: string): z.ZodType<FieldValue | null> | undefined {
  const { part, topic, field: key } = readPoint(point);
  const reason = textSchema(2000).nullable();
  if (part === WHOLE_ITEM) {
    if (topic === "people" || topic === "subtitles") return z.enum(hearing.case.voices.map(({ id }) => id));
    return topic === "suitable" ? reason : undefined;
  }
  const { episodes } = hearing.case;
  const index = episodes.findIndex(({ id }) => id === part);
  if (index < 0) return undefined;
  if (topic === "kept") return reason;
  if (topic === "same" && !episodes[index]?.draft) {
    const earlierAdded = episodes.slice(0, index).filter(({ draft }) => !draft);
    return z.enum(earlierAdded.map(({ id }) => id)).nullable();
  }
  const { protocol, settings } = protocolOf(hearing.project);
  // A part is passed with all its choices, and one may be on a field that has since been switched off.
  const field = fieldsOnOrOff(protocol, settings).find((each) => topic === "field" && each.key === key);
  return field && z.nullable(valueSchema(field));
}

/** The choice as it is stored. Null takes one back, and undefined leaves it. */
function storable(
  hearing: Hearing,
  point: string,
  choice: Choice | null | undefined,
): Prisma.RulingCreateInput["choice"] {
  const schema = schemaOfPoint(hearing, point);
  if (!schema) throw new ExpectedError("invalid", `This review has no point "${point}".`);
  if (!choice) return choice === null ? Prisma.DbNull : undefined;
  const { data, error } = schema.safeParse(choice.value);
  if (error)
    throw new ExpectedError("invalid", `${point}: ${error.issues.map(({ message }) => message).join(" ")}`);
  return toJson({ value: data });
}

async function write(
  tx: Transaction,
  key: { reviewId: string; point: string },
  data: Omit<Prisma.RulingUncheckedCreateInput, "reviewId" | "point">,
): Promise<void> {
  await tx.ruling.upsert({ where: { reviewId_point: key }, create: { ...key, ...data }, update: data });
}

/** Keeps a lead's choice on one point. It verifies nothing until the part is passed. */
export async function rule(
  actor: Actor,
  itemId: string,
  { voices, point, choice, cause }: z.infer<typeof rulingSchema>,
): Promise<void> {
  await inReview(actor, itemId, async (tx, hearing) => {
    requireAsSeen(hearing, voices);
    const reviewId = hearing.review.id;
    await write(
      tx,
      { reviewId, point },
      { choice: storable(hearing, point, choice), cause, userId: actor.id },
    );
    if (choice !== undefined)
      await tx.ruling.deleteMany({ where: { reviewId, point: pointOn(readPoint(point).part, "verified") } });
  });
}

function requireReady(hearing: Hearing, partId: string): void {
  const { item, episodes, roster } = compareIn(hearing);
  const episode = episodes.find(({ id }) => id === partId);
  const part = partId === WHOLE_ITEM ? item : episode;
  if (!part) throw new ExpectedError("not_found", "This review has no such chain.");
  if (episode && !item.isDone) throw new ExpectedError("unfinished", "Settle the clip as a whole first.");
  if (part.unsettled.length > 0)
    throw new ExpectedError("unfinished", "Some points are not settled yet.", { points: part.unsettled });
  if (episode?.rejection !== null) return;
  const findings = protocolOf(hearing.project).protocol.check(episode.values, { ...hearing.context, roster });
  const errors = findings.filter(({ severity }) => severity === "error");
  if (errors.length > 0)
    throw new ExpectedError("unfinished", errors.map(({ message }) => message).join("\n"));
}

/** Verifies one part with exactly the choices that the lead saw, whatever became of their saves one by one. */
export async function passPart(
  actor: Actor,
  itemId: string,
  { voices, part, choices: seen }: z.infer<typeof passSchema>,
): Promise<void> {
  const { project, item } = await inReview(actor, itemId, async (tx, hearing) => {
    requireAsSeen(hearing, voices);
    const reviewId = hearing.review.id;
    const passed = pointOn(part, "verified");
    const isOfPart = (point: string): boolean => readPoint(point).part === part && point !== passed;
    const dropped = Object.keys(hearing.choices).filter((point) => isOfPart(point) && !seen[point]);
    await tx.ruling.updateMany({
      where: { reviewId, point: { in: dropped } },
      data: { choice: Prisma.DbNull },
    });
    for (const [point, choice] of Object.entries(seen).filter(([each]) => isOfPart(each))) {
      await write(tx, { reviewId, point }, { choice: storable(hearing, point, choice), userId: actor.id });
    }
    await write(tx, { reviewId, point: passed }, { choice: { value: null }, userId: actor.id });
    requireReady(await loadHearing(tx, hearing.project, hearing.item), part);
    await reconsider(tx, hearing.project, hearing.item);
  });
  await logActivity(
    actor,
    project.id,
    `settled ${part === WHOLE_ITEM ? "" : "a chain of "}“${item.key}” in review`,
  );
}
