import pLimit from "p-limit";
import { z } from "zod";
import { db, transaction } from "@/lib/platform/database/client";
import type { Model } from "@/lib/platform/database/generated/client";
import type { Ask } from "@/lib/platform/models/ask";
import { CallFailed } from "@/lib/platform/models/back-off";
import { type Scoring, scoringOf } from "@/lib/protocols/scoring";
import { protocolOf } from "../projects";
import { askerFor, asStepError, tryEach } from "../runs/model-run";
import type { PlanRun, StepAtWork } from "../runs/step";
import { questionOf, shownClips } from "./answerer";
import { type QaLine, readLines } from "./benchmarks";
import { answeringOf, requireUnchanged } from "./chosen-models";
import { rateText, ratingsDue } from "./rate";
import { type EvaluationView, viewOfEvaluation } from "./results";
import type { Judge } from "./settings";
import { answerRow, storeRating } from "./store-results";

const runOptionsSchema = z.object({
  evaluationId: z.string(),
  /** False in a run that only rates, which goes on even where the model that answered is gone. */
  answers: z.boolean(),
  concurrency: z.number().optional(),
});

export type RunOptions = z.infer<typeof runOptionsSchema>;

interface Work {
  evaluation: EvaluationView;
  scoring: Scoring;
  askOf: (model: Model) => Ask;
  answering: Awaited<ReturnType<typeof answeringOf>>;
  judging: { judge: Judge; model: Model } | undefined;
}

/** Keeps to a limit on calls in flight. Once the model is given up on, the calls that wait are not made. */
function limited(ask: Ask, concurrency: number): Ask {
  const limit = pLimit(concurrency);
  let givenUp: CallFailed | undefined;
  return (question) =>
    limit(async () => {
      if (givenUp) throw givenUp;
      question.signal.throwIfAborted();
      return ask(question).catch((error: unknown) => {
        if (error instanceof CallFailed && error.final) givenUp = error;
        throw error;
      });
    });
}

/** Says which line and which model a failure is about, since it is listed under its clip. */
function naming(place: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof CallFailed ? new CallFailed(`${place}: ${error.message}`, error.final) : error;
  };
}

/** Returns the first note on an answer, for the run to show. */
async function answerClip(work: Work, lines: QaLine[], step: StepAtWork): Promise<string | undefined> {
  const { evaluation, scoring, answering, askOf } = work;
  const where = { evaluationId: evaluation.id, lineId: { in: lines.map(({ id }) => id) } };
  const answered = await db().evaluationAnswer.findMany({ where, select: { lineId: true } });
  const open = lines.filter(
    ({ id }) => (evaluation.sample?.includes(id) ?? true) && !answered.some(({ lineId }) => lineId === id),
  );
  if (!answering || open.length === 0) return undefined;

  const { answerer, setup } = answering;
  const clip = (await shownClips(evaluation.benchmarkId, lines, setup.settings.evidence)).get(step.key);
  if (!clip) throw new Error(`The benchmark has no clip "${step.key}".`);
  const answer = await answerer.open({ ...setup, askOf }, clip, step);
  let note: string | undefined;
  await tryEach(open, async (line) => {
    const given = await answer(questionOf(line)).catch(naming(`No answer to ${line.id}`));
    const data = answerRow(scoring, evaluation.id, line, given);
    await db().evaluationAnswer.createMany({ data, skipDuplicates: true });
    note ??= given.note && `${line.id}: ${given.note}`;
  });
  return note;
}

async function rateClip(work: Work, lines: QaLine[], step: StepAtWork): Promise<void> {
  const { evaluation, scoring, judging, askOf } = work;
  if (!judging) return;
  const evaluationId = evaluation.id;
  const answers = await db().evaluationAnswer.findMany({
    where: { evaluationId, lineId: { in: lines.map(({ id }) => id) }, ratingsShort: { gt: 0 } },
    select: { lineId: true, text: true, ratings: true },
  });
  const calls = lines.flatMap((line) => {
    const answer = answers.find(({ lineId }) => lineId === line.id);
    return (answer ? ratingsDue(scoring, line, answer.text, answer.ratings) : []).map(async (due) => {
      const { reason, adequacy, redundancy } = await rateText(askOf(judging.model), scoring, due, step).catch(
        naming(`The judge gave no rating for ${line.id}`),
      );
      const place = { evaluationId, lineId: line.id, field: due.text.field, repeat: due.pass };
      await storeRating({ ...place, adequacy, redundancy, reasons: reason }, judging.judge);
    });
  });
  // Every call ends before the step does, since each is paid for.
  await Promise.allSettled(calls);
  await tryEach(calls, (call) => call);
}

async function workClip(work: Work, step: StepAtWork): Promise<void> {
  const lines = await readLines(work.evaluation.benchmarkId, { clipKey: step.key });
  let note: string | undefined;
  const answer = async (): Promise<void> => {
    note = await answerClip(work, lines, step);
  };
  await tryEach([answer, () => rateClip(work, lines, step)], (part) => part());
  await transaction((tx) => step.settle(tx, "done", note));
}

/** A step is a clip: its open questions are answered, and then its answers rated. */
export const planEvaluation: PlanRun = async (run, timing) => {
  const options = runOptionsSchema.parse(run.options);
  const project = await db().project.findUniqueOrThrow({ where: { id: run.projectId } });
  const row = await db().evaluation.findUniqueOrThrow({ where: { id: options.evaluationId } });
  const evaluation = viewOfEvaluation(row, []);
  const { judge } = evaluation;
  const answering = options.answers ? await answeringOf(project, evaluation) : undefined;
  const judging = judge?.model ? { judge, model: await requireUnchanged(judge.model) } : undefined;

  const limitOf = (model: Model): number => Math.min(model.concurrency, options.concurrency ?? Infinity);
  const askers = new Map<string, Ask>();
  function askOf(model: Model): Ask {
    const ask = askers.get(model.id) ?? limited(askerFor(run, model, timing), limitOf(model));
    askers.set(model.id, ask);
    return ask;
  }

  const work = { evaluation, scoring: scoringOf(protocolOf(project).protocol), askOf, answering, judging };
  const leading = answering?.setup.model ?? judging?.model;
  return {
    concurrency: leading ? limitOf(leading) : 1,
    work: (step) =>
      workClip(work, step).catch((error: unknown) => {
        throw asStepError(error);
      }),
  };
};
