import { z } from "zod";
import { db, transaction } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { wholeNumber } from "@/lib/platform/models/limits";
import { textSchema } from "@/lib/protocols/text-schema";
import { type Actor, authorize } from "@/lib/team/access";
import { requireBenchmark } from "../evaluation/benchmarks";
import { freeName, lockEvaluations } from "../evaluation/evaluations";
import { letGo, lockQuestions } from "./pool";
import { stratifiedSample } from "./sample";

export const seedSchema = textSchema(100).default("1").describe("The same seed draws the same sample.");

export const newBaselineSchema = z.object({
  benchmarkId: textSchema(100),
  perTask: wholeNumber(1, 1000).default(50),
  seed: seedSchema,
});

export const openingSchema = z.object({ isOpen: z.boolean() });

export async function createBaseline(
  actor: Actor,
  projectId: string,
  { benchmarkId, ...sampling }: z.infer<typeof newBaselineSchema>,
): Promise<{ id: string }> {
  await requireBenchmark(actor, projectId, benchmarkId);
  const lines = await db().benchmarkLine.findMany({
    where: { benchmarkId, clip: { videoHash: { not: null } } },
    select: { id: true, task: true, clipKey: true, clip: { select: { itemId: true } } },
  });
  if (lines.length === 0)
    throw new ExpectedError("invalid", "This benchmark has no videos for people to watch.");
  const sample = stratifiedSample(lines, sampling);
  const questions = sample.map(({ id, task, clipKey, clip }, position) => {
    return { lineId: id, task, clipKey, itemId: clip.itemId, position };
  });

  return transaction(async (tx) => {
    const name = freeName("People", await lockEvaluations(tx, benchmarkId));
    const { id: evaluationId } = await tx.evaluation.create({
      data: { benchmarkId, name, method: "people", settings: {}, sample: sample.map(({ id }) => id) },
    });
    return tx.baseline.create({
      data: {
        projectId,
        benchmarkId,
        evaluationId,
        seed: sampling.seed,
        questions: { createMany: { data: questions } },
      },
      select: { id: true },
    });
  });
}

/**
 * Closing makes the answered questions the whole sample, so that it can be scored; opening brings the others back.
 * One that is closed without an answer is taken off the leaderboard.
 */
export async function setBaselineOpen(
  actor: Actor,
  projectId: string,
  id: string,
  isOpen: boolean,
): Promise<void> {
  await authorize(actor, projectId, "seeReports");
  await transaction(async (tx) => {
    await lockQuestions(tx, projectId);
    const baseline = await tx.baseline.findFirst({
      where: { id, projectId },
      include: { questions: { orderBy: { position: "asc" } } },
    });
    if (!baseline) throw new ExpectedError("not_found", "This project has no such baseline.");
    const { questions, evaluationId } = baseline;
    const sample = questions.filter(({ answeredAt }) => isOpen || answeredAt).map(({ lineId }) => lineId);
    const isUnused = sample.length === 0;
    await tx.baseline.update({ where: { id }, data: { closedAt: isOpen || isUnused ? null : new Date() } });
    await tx.evaluation.update({
      where: { id: evaluationId },
      data: isUnused ? { removedAt: new Date() } : { sample },
    });
    for (const question of isOpen ? [] : questions) if (!question.answeredAt) await letGo(tx, question);
  });
}
