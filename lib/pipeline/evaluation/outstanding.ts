import { db } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { textTokens } from "@/lib/platform/models/tokens";
import { type Scoring, scoringOf } from "@/lib/protocols/scoring";
import { protocolOf } from "../projects";
import { type Estimate, estimateOf, sumOfEstimates, textOf } from "../runs/estimate";
import { trialOf } from "../runs/model-run";
import { hasPicture, questionOf, shownClips } from "./answerer";
import { type QaLine, readLines } from "./benchmarks";
import { answeringOf, requireUnchanged } from "./chosen-models";
import type { RunOrder } from "./order";
import { type RatingDue, ratingRequest, ratingsDue } from "./rate";
import type { EvaluationView } from "./results";

const RATING_TOKENS = 60;

/** An evaluation as a run would find it. One that is not stored yet has no id. */
export interface Prospect extends Pick<
  EvaluationView,
  "benchmarkId" | "method" | "settings" | "sample" | "judge"
> {
  id?: string;
  /** The judge is new, so the ratings so far do not count. */
  ratesAnew: boolean;
}

/** What a run would do. The estimate and the start both work from it, so they cannot differ. */
export interface Outstanding {
  clipKeys: string[];
  untried: number;
  /** The model that the run is named after; undefined where there is nothing to do. */
  modelId: string | undefined;
  answers: boolean;
  estimate: Estimate;
}

interface ClipWork {
  key: string;
  open: QaLine[];
  due: RatingDue[];
}

async function workByClip(scoring: Scoring, prospect: Prospect, lines: QaLine[]): Promise<ClipWork[]> {
  const rows = await db().evaluationAnswer.findMany({
    where: { evaluationId: prospect.id ?? "" },
    select: { lineId: true, text: true, ratings: { select: { field: true, repeat: true } } },
  });
  const answers = new Map(rows.map((row) => [row.lineId, row]));
  const sample = prospect.sample && new Set(prospect.sample);
  const clips = new Map<string, ClipWork>();
  for (const line of lines) {
    const answer = answers.get(line.id);
    if (!answer && !(prospect.settings.model && (sample?.has(line.id) ?? true))) continue;
    const clip = clips.get(line.clip) ?? { key: line.clip, open: [], due: [] };
    clips.set(line.clip, clip);
    if (!answer) clip.open.push(line);
    if (!prospect.judge?.model) continue;
    // For the estimate, the reference stands in for an answer that is still to come.
    clip.due.push(
      ...ratingsDue(scoring, line, answer?.text ?? line.answer, prospect.ratesAnew ? [] : answer?.ratings),
    );
  }
  return [...clips.values()].filter(({ open, due }) => open.length + due.length > 0);
}

async function answeringEstimate(
  project: Project,
  prospect: Prospect,
  lines: QaLine[],
  clips: ClipWork[],
): Promise<Estimate | undefined> {
  const toAnswer = clips.filter(({ open }) => open.length > 0);
  const answering = toAnswer.length > 0 ? await answeringOf(project, prospect) : undefined;
  if (!answering) return undefined;
  const { evidence } = answering.setup.settings;
  const shown = await shownClips(prospect.benchmarkId, lines, evidence);
  if (hasPicture(evidence) && [...shown.values()].every(({ video }) => !video)) {
    const message =
      "This benchmark has no videos, so the evidence can only be the question or the subtitles.";
    throw new ExpectedError("invalid", message);
  }
  const toAsk = toAnswer.flatMap(({ key, open }) => {
    const clip = shown.get(key);
    const questions = open.map((line) => ({
      question: questionOf(line),
      answerTokens: textTokens(JSON.stringify(line.answer)),
    }));
    return clip ? { clip, open: questions } : [];
  });
  return answering.answerer.estimate(answering.setup, toAsk);
}

async function ratingEstimate(
  scoring: Scoring,
  { judge }: Prospect,
  clips: ClipWork[],
): Promise<Estimate | undefined> {
  const due = clips.flatMap((clip) => clip.due);
  if (!judge?.model || due.length === 0) return undefined;
  return estimateOf(await requireUnchanged(judge.model), {
    clips: clips.length,
    calls: due.map((rating) => ({
      text: textOf(ratingRequest(scoring, rating)),
      outputTokens: RATING_TOKENS,
    })),
    replies: `A rating counts as ${RATING_TOKENS} tokens, and every answer as filling in every text.`,
  });
}

async function failedLast({ id = "" }: Prospect): Promise<Set<string>> {
  const runId = (await db().evaluation.findUnique({ where: { id } }))?.runIds.at(-1) ?? "";
  const steps = await db().step.findMany({ where: { runId, state: "failed" } });
  return new Set(steps.map(({ key }) => key));
}

export async function outstandingOf(
  project: Project,
  prospect: Prospect,
  { limit, failed }: RunOrder,
): Promise<Outstanding> {
  const scoring = scoringOf(protocolOf(project).protocol);
  const lines = await readLines(prospect.benchmarkId);
  const all = await workByClip(scoring, prospect, lines);
  const wanted = failed ? await failedLast(prospect) : undefined;
  const { tried, untried } = trialOf(
    all.filter(({ key }) => wanted?.has(key) ?? true),
    limit,
  );
  const answering = await answeringEstimate(project, prospect, lines, tried);
  const rating = await ratingEstimate(scoring, prospect, tried);
  return {
    clipKeys: tried.map(({ key }) => key),
    untried,
    modelId: (answering ? prospect.settings.model : rating && prospect.judge?.model)?.id,
    answers: answering !== undefined,
    estimate: sumOfEstimates([answering, rating].filter((part) => part !== undefined)),
  };
}
