import { db } from "@/lib/platform/database/client";
import type { Likeness, Project } from "@/lib/platform/database/generated/client";
import { isProse } from "@/lib/protocols/prose";
import { foldText } from "@/lib/protocols/words";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { requireModel } from "../models/models";
import { type Estimate, estimateOf, textOf } from "../runs/estimate";
import {
  type ModelOrder,
  modelRun,
  type PlannedRun,
  startModelRun,
  trialOf,
  tryEach,
} from "../runs/model-run";
import { latestRun, type RunView } from "../runs/runs";
import { itemIdOf } from "../runs/step";
import { comparisonsOn, meetingsIn } from "./comparisons";
import { mapInTurns } from "./give-way";
import { JUDGE_PROMPT_VERSION, judgeRequest, readRating } from "./judge-prompt";
import { loadRatings, type TextPair, textPairOf } from "./judgements";
import { loadStudy } from "./study";

/** By item, the pairs of texts that this model has not rated. No filter applies, so that any can be used later. */
async function unratedPairs(project: Project, modelId: string): Promise<Map<string, TextPair[]>> {
  const { items, questions, giveWay } = await loadStudy(project);
  const rated = await loadRatings(project.id, modelId);
  const inProse = questions.filter(({ field }) => isProse(field));
  const entries = await mapInTurns(items, giveWay, (item): [string, TextPair[]] => {
    const pairs = inProse.flatMap((question) =>
      meetingsIn(comparisonsOn(item, question)).map((meeting) => textPairOf(question.field, meeting)),
    );
    return [item[0]?.itemId ?? "", pairs.filter(({ hash }) => !rated.has(hash))];
  });
  return new Map(entries.filter(([, pairs]) => pairs.length > 0));
}

/** Texts that differ only in case or spacing need no model. */
function isSameText(pair: TextPair): boolean {
  return new Set(pair.texts.map(foldText)).size === 1;
}

/** A reply is one word in a JSON object. */
const REPLY_TOKENS = 10;

async function planOrder(project: Project, { modelId, limit }: ModelOrder): Promise<PlannedRun> {
  const model = await requireModel(modelId);
  const { tried, untried } = trialOf([...(await unratedPairs(project, modelId))], limit);
  const pairs = new Map(tried.flatMap(([, each]) => each).map((pair) => [pair.hash, pair]));
  const calls = [...pairs.values()]
    .filter((pair) => !isSameText(pair))
    .map((pair) => ({ text: textOf(judgeRequest(pair)), outputTokens: REPLY_TOKENS }));
  const replies = `Each reply is taken as ${REPLY_TOKENS} tokens.`;
  const estimate = estimateOf(model, { clips: tried.length, calls, replies });
  return { itemIds: tried.map(([itemId]) => itemId), untried, estimate };
}

export async function estimateJudging(actor: Actor, projectId: string, order: ModelOrder): Promise<Estimate> {
  const { project } = await authorize(actor, projectId, "seeReports");
  return (await planOrder(project, order)).estimate;
}

export async function startJudging(actor: Actor, projectId: string, order: ModelOrder): Promise<RunView> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const run = await startModelRun({
    projectId,
    kind: "judge",
    modelId: order.modelId,
    ...(await planOrder(project, order)),
    nothingToDo: "There is nothing to rate: no two people's texts are waiting for this judge.",
  });
  await logActivity(actor, projectId, `had ${run.modelName ?? "a model"} rate how far texts agree`);
  return run;
}

export async function getJudging(actor: Actor, projectId: string): Promise<{ run: RunView | null }> {
  await authorize(actor, projectId, "seeReports");
  return { run: (await latestRun(projectId, "judge")) ?? null };
}

export const planJudging = modelRun(async ({ run, project, model, ask }) => {
  const waiting = await unratedPairs(project, model.id);

  return async (step) => {
    const { signal, note } = step;
    async function rate(pair: TextPair): Promise<Likeness> {
      if (isSameText(pair)) return "same";
      return (await ask({ request: judgeRequest(pair), read: readRating, signal, note })).value;
    }
    await tryEach(waiting.get(itemIdOf(step)) ?? [], async (pair) => {
      const likeness = await rate(pair);
      const data = { runId: run.id, pairHash: pair.hash, promptVersion: JUDGE_PROMPT_VERSION, likeness };
      await db().judgement.createMany({ data, skipDuplicates: true });
    });
  };
});
