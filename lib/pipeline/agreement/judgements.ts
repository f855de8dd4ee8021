import { createHash } from "node:crypto";
import { db } from "@/lib/platform/database/client";
import type { Likeness } from "@/lib/platform/database/generated/client";
import { type Field, labelOf } from "@/lib/protocols/field";
import { proseOf } from "@/lib/protocols/prose";
import { asPersonText } from "@/lib/protocols/value";
import { shownName } from "../models/archived-name";
import type { Answer, Meeting } from "./comparisons";
import { JUDGE_PROMPT_VERSION } from "./judge-prompt";

/** Two texts as the judge gets them. Nothing in it says who wrote which. */
export interface TextPair {
  hash: string;
  field: Field;
  texts: string[];
}

function textOf({ value, opinion }: Answer): string {
  const person = asPersonText(value)?.person;
  const text = proseOf(value) ?? "";
  return person === undefined ? text : `${labelOf(opinion.answers.roster, person)}: ${text}`;
}

export function textPairOf(field: Field, { itemId, answers }: Meeting): TextPair {
  const texts = answers.map(textOf).sort();
  const hash = createHash("sha256")
    .update(JSON.stringify([itemId, field.key, texts]))
    .digest("hex");
  return { hash, field, texts };
}

/** By pair hash: one model's ratings in a project, under the prompt of this version. */
export async function loadRatings(projectId: string, modelId: string): Promise<Map<string, Likeness>> {
  const rows = await db().judgement.findMany({
    where: { run: { projectId, modelId }, promptVersion: JUDGE_PROMPT_VERSION },
    select: { pairHash: true, likeness: true },
  });
  return new Map(rows.map(({ pairHash, likeness }) => [pairHash, likeness]));
}

export interface Judge {
  model: string;
  ratings: ReadonlyMap<string, Likeness>;
}

/** The model that a lead chose last, of those that have rated anything. Two models' ratings are never mixed. */
export async function loadJudge(projectId: string): Promise<Judge | undefined> {
  const runs = await db().run.findMany({
    where: { projectId, kind: "judge" },
    include: { model: true },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    distinct: "modelId",
  });
  for (const model of runs.flatMap((run) => run.model ?? [])) {
    const ratings = await loadRatings(projectId, model.id);
    if (ratings.size > 0) return { model: shownName(model), ratings };
  }
  return undefined;
}
