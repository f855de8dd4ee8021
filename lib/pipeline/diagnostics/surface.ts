import type { z } from "zod";
import { db } from "@/lib/platform/database/client";
import type { Model, Project } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Arm, ARMS } from "@/lib/protocols/diagnostic-verdicts";
import { type Diagnostics, diagnosticsOf, type SurfaceCase } from "@/lib/protocols/diagnostics";
import { exchangeOf } from "@/lib/protocols/exchanges";
import type { Appraisal } from "@/lib/protocols/reasoning";
import type { AskedLine, Focus } from "@/lib/protocols/tracing";
import { textSchema } from "@/lib/protocols/text-schema";
import { type Actor, authorize } from "@/lib/team/access";
import { questionOf } from "../evaluation/answerer";
import { requireBenchmark } from "../evaluation/benchmarks";
import { requireModel } from "../models/models";
import { protocolOf } from "../projects";
import { type Estimate, estimateOf, type PlannedCall, sumOfEstimates, textOf } from "../runs/estimate";
import { modelOrderSchema, trialOf, tryEach } from "../runs/model-run";
import type { RunView } from "../runs/runs";
import type { StepAtWork } from "../runs/step";
import { requestOf, startTrace } from "../tracer/consult";
import { footageFor, picturesFor, type TracedClip } from "../tracer/pictures";
import { appraise, observe } from "../tracer/stages";
import { observerAndReasoner, type Tracer, tracerOf, type TracerSetup } from "../tracer/tracer";
import { answerTo, type DiagnosisWork, type FilmedClip, filmedClips, plannedFrames } from "./clips";
import {
  benchmarkQuerySchema,
  identityOf,
  type PlannedDiagnosis,
  resultsOf,
  startDiagnosis,
} from "./diagnosis";

export const surfaceOrderSchema = modelOrderSchema.extend({
  ...benchmarkQuerySchema.shape,
  judgeId: textSchema(100).describe("Reads the descriptions. `modelId` is the model that writes them."),
});

type Order = z.infer<typeof surfaceOrderSchema>;

/** Guesses, from the length of what each call asks for. */
const REPLY_TOKENS = { attribute: 500, observe: 1400, appraise: 700, describe: 400, judge: 50 };

function diagnosticsIn(project: Project): Diagnostics {
  return diagnosticsOf(protocolOf(project).protocol);
}

/** With the built-in prompts, as in an evaluation. */
function tracerSetupOf(project: Project, model: Model): TracerSetup {
  const { protocol, settings } = protocolOf(project);
  return {
    tracing: exchangeOf(protocol).tracing(settings, {}),
    stages: observerAndReasoner({ model }, { model }),
  };
}

function promptVersionOf(project: Project): string {
  const { protocol, settings } = protocolOf(project);
  const appraising = exchangeOf(protocol).tracing(settings, {}).promptVersion;
  return `${diagnosticsIn(project).surface.promptVersion}, ${appraising}`;
}

/** Of all the clip's questions: to name only the chains that are judged would say something of their answers. */
function momentsIn(diagnostics: Diagnostics, questions: readonly AskedLine[], duration: number): Focus[] {
  const all = questions.map((question) => diagnostics.focusOf(question, duration));
  return [...new Map(all.map((focus) => [JSON.stringify(focus), focus])).values()];
}

function describingCalls(project: Project, model: Model, { clip, lines }: FilmedClip): PlannedCall[] {
  const diagnostics = diagnosticsIn(project);
  const { tracing } = tracerSetupOf(project, model);
  const footage = footageFor(model, clip);
  const moments = momentsIn(diagnostics, lines.map(questionOf), clip.duration);
  const scene = { ...footage, roster: [], observations: [] };
  const glance = plannedFrames(model, clip, "glance");
  const { attribute, observe, appraise, describe } = REPLY_TOKENS;
  return [
    { text: textOf(requestOf(tracing.attribute(footage, []))), frames: glance, outputTokens: attribute },
    {
      text: textOf(requestOf(tracing.observe(footage, [], [filler(attribute)]))),
      frames: plannedFrames(model, clip, "watch"),
      outputTokens: observe,
    },
    ...moments.map((focus) => ({
      text: textOf(requestOf(tracing.appraise(scene, focus))) + filler(observe),
      outputTokens: appraise,
    })),
    ...ARMS.map((arm) => {
      const text = textOf(requestOf(diagnostics.surface.describe(arm, { footage, moments, appraisals: [] })));
      const given = arm === "given_appraisals" ? filler(appraise * moments.length) : "";
      return { text: text + given, frames: glance, outputTokens: describe };
    }),
  ];
}

function filler(tokens: number): string {
  return "word".repeat(tokens);
}

async function plan(actor: Actor, projectId: string, order: Order): Promise<PlannedDiagnosis> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const { id: benchmarkId } = await requireBenchmark(actor, projectId, order.benchmarkId);
  const { surface } = diagnosticsIn(project);
  const [watcher, judge] = [await requireModel(order.modelId), await requireModel(order.judgeId)];
  const identity = identityOf(
    { benchmarkId, kind: "surface", evaluationId: null },
    { watcher, judge, promptVersion: promptVersionOf(project) },
  );
  const rows = await db().surfaceReading.findMany({ where: resultsOf(identity), select: { lineId: true } });
  const judged = new Set(rows.map(({ lineId }) => lineId));
  const clips = (await filmedClips(benchmarkId)).map((filmed) => {
    const cases = surface.casesIn(filmed.lines, filmed.clip.duration);
    return { ...filmed, cases, open: cases.filter(({ lineId }) => !judged.has(lineId)) };
  });
  const cases = clips.flatMap((clip) => clip.cases);
  if (cases.every(({ isControl }) => isControl)) {
    const message =
      "This benchmark has no chain with a video in which one feeling is shown in place of another.";
    throw new ExpectedError("unfinished", message);
  }

  const { tried, untried } = trialOf(
    clips.filter(({ open }) => open.length > 0),
    order.limit,
  );
  const shared = { clips: tried.length, replies: "Each reply is taken to be of typical length." };
  const judging = (chain: SurfaceCase): PlannedCall[] =>
    ARMS.map(() => ({
      text: textOf(requestOf(surface.judge(chain, filler(REPLY_TOKENS.describe)))),
      outputTokens: REPLY_TOKENS.judge,
    }));
  const estimate = sumOfEstimates([
    estimateOf(watcher, {
      ...shared,
      calls: tried.flatMap((clip) => describingCalls(project, watcher, clip)),
    }),
    estimateOf(judge, { ...shared, calls: tried.flatMap(({ open }) => open.flatMap(judging)) }),
  ]);
  return { identity, due: cases.length, clipKeys: tried.map(({ key }) => key), untried, estimate };
}

export async function estimateSurface(actor: Actor, projectId: string, order: Order): Promise<Estimate> {
  return (await plan(actor, projectId, order)).estimate;
}

export async function startSurface(actor: Actor, projectId: string, order: Order): Promise<RunView> {
  return startDiagnosis(projectId, await plan(actor, projectId, order));
}

/** It is given the questions and never the lines, so no reference can reach the model. */
async function describeInEachArm(
  { diagnostics, tracer }: { diagnostics: Diagnostics; tracer: Tracer },
  clip: TracedClip,
  questions: readonly AskedLine[],
  step: StepAtWork,
): Promise<{ descriptions: Map<Arm, string>; warning: string | undefined }> {
  const { model } = tracer.stages.observe;
  const moments = momentsIn(diagnostics, questions, clip.duration);
  const trace = startTrace(tracer, step);
  const scene = await observe(trace, clip, tracer.tracing.peopleNamedIn(questions));
  const appraisals: Appraisal[] = [];
  for (const focus of moments) appraisals.push(...(await appraise(trace, scene, focus)));

  const pictures = await picturesFor(model, clip, "glance", step.signal);
  let warning = pictures.warning ?? [...trace.warnings][0];
  const descriptions = new Map<Arm, string>();
  for (const arm of ARMS) {
    const query = diagnostics.surface.describe(arm, {
      footage: footageFor(model, clip),
      moments,
      appraisals,
    });
    const described = await answerTo(query, tracer.askOf(model), step, pictures.parts);
    descriptions.set(arm, described.value);
    warning ??= described.warning;
  }
  return { descriptions, warning };
}

export const surfaceReading: DiagnosisWork = {
  promptVersion: promptVersionOf,

  prepare({ project, diagnosis, watcher, judge, askOf }) {
    const diagnostics = diagnosticsIn(project);
    const tracer = tracerOf(tracerSetupOf(project, watcher), askOf);
    return async ({ key: clipKey, clip, lines }, step) => {
      const { descriptions, warning } = await describeInEachArm(
        { diagnostics, tracer },
        clip,
        lines.map(questionOf),
        step,
      );
      await tryEach(diagnostics.surface.casesIn(lines, clip.duration), async (chain) => {
        const place = {
          diagnosisId: diagnosis.id,
          lineId: chain.lineId,
          clipKey,
          isControl: chain.isControl,
        };
        const data = [];
        for (const [arm, description] of descriptions) {
          const { value } = await answerTo(
            diagnostics.surface.judge(chain, description),
            tracer.askOf(judge),
            step,
          );
          data.push({ ...place, arm, description, ...value });
        }
        await db().surfaceReading.createMany({ data, skipDuplicates: true });
      });
      return warning;
    };
  },
};
