import type { z } from "zod";
import { db } from "@/lib/platform/database/client";
import type { Model, Project } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { textTokens } from "@/lib/platform/models/tokens";
import { type Claim, diagnosticsOf, type SupportCheck } from "@/lib/protocols/diagnostics";
import { scoringOf } from "@/lib/protocols/scoring";
import type { Focus } from "@/lib/protocols/tracing";
import { textSchema } from "@/lib/protocols/text-schema";
import type { Actor } from "@/lib/team/access";
import { questionOf } from "../evaluation/answerer";
import { requireEvaluation } from "../evaluation/evaluations";
import { requireModel } from "../models/models";
import { protocolOf } from "../projects";
import { type Estimate, estimateOf, type PlannedCall, textOf } from "../runs/estimate";
import { modelOrderSchema, trialOf, tryEach } from "../runs/model-run";
import type { RunView } from "../runs/runs";
import { requestOf } from "../tracer/consult";
import type { MeasuredClip } from "../tracer/estimate";
import { footageFor, picturesFor } from "../tracer/pictures";
import { answerTo, type DiagnosisWork, type FilmedClip, filmedClips, plannedFrames } from "./clips";
import { identityOf, type PlannedDiagnosis, resultsOf, startDiagnosis } from "./diagnosis";

export const unsupportedOrderSchema = modelOrderSchema.extend({
  evaluationId: textSchema(100).describe("Whose answers are checked. `modelId` is the judge."),
});

type Order = z.infer<typeof unsupportedOrderSchema>;

/** All that goes on to the judge of one answer. */
interface Claimed {
  lineId: string;
  focus: Focus;
  claims: Claim[];
}

/** Guesses at a reply's length, as multiples of the texts that it is about. */
const REPLY_LENGTH = { split: 2, verify: 3 };

function supportOf(project: Project): SupportCheck {
  return diagnosticsOf(protocolOf(project).protocol).support;
}

/** The clip's answers that claim anything. One that is unparsed claims nothing. */
async function claimedOn(
  project: Project,
  evaluationId: string,
  { clip, lines }: FilmedClip,
): Promise<Claimed[]> {
  const { protocol } = protocolOf(project);
  const diagnostics = diagnosticsOf(protocol);
  const answers = await db().evaluationAnswer.findMany({
    where: { evaluationId, lineId: { in: lines.map(({ id }) => id) } },
    select: { lineId: true, text: true },
  });
  return lines.flatMap((line) => {
    const answer = scoringOf(protocol).readAnswer(
      line,
      answers.find(({ lineId }) => lineId === line.id)?.text,
    );
    const question = questionOf(line);
    const claims = answer ? diagnostics.support.claimsIn(question, answer) : [];
    if (claims.length === 0) return [];
    return { lineId: line.id, focus: diagnostics.focusOf(question, clip.duration), claims };
  });
}

function callsFor(
  support: SupportCheck,
  judge: Model,
  clip: MeasuredClip,
  { focus, claims }: Claimed,
): PlannedCall[] {
  const tokens = textTokens(claims.map(({ text }) => text).join(" "));
  return [
    { text: textOf(requestOf(support.split(focus, claims))), outputTokens: REPLY_LENGTH.split * tokens },
    {
      text: textOf(requestOf(support.verify(footageFor(judge, clip), focus, claims))),
      frames: plannedFrames(judge, clip, "watch"),
      outputTokens: REPLY_LENGTH.verify * tokens,
    },
  ];
}

async function plan(actor: Actor, projectId: string, order: Order): Promise<PlannedDiagnosis> {
  const { project, view } = await requireEvaluation(actor, projectId, order.evaluationId);
  if (view.isRemoved)
    throw new ExpectedError("conflict", `"${view.name}" is off the leaderboard. Put it back first.`);
  const support = supportOf(project);
  const judge = await requireModel(order.modelId);
  const identity = identityOf(
    { benchmarkId: view.benchmarkId, kind: "unsupported", evaluationId: view.id },
    { watcher: judge, judge, promptVersion: support.promptVersion },
  );
  const rows = await db().statement.findMany({
    where: { ...resultsOf(identity), position: 0 },
    select: { lineId: true },
  });
  const judged = new Set(rows.map(({ lineId }) => lineId));

  let due = 0;
  const waiting: (FilmedClip & { open: Claimed[] })[] = [];
  for (const filmed of await filmedClips(view.benchmarkId)) {
    const claimed = await claimedOn(project, view.id, filmed);
    const open = claimed.filter(({ lineId }) => !judged.has(lineId));
    due += claimed.length;
    if (open.length > 0) waiting.push({ ...filmed, open });
  }
  if (due === 0) {
    const message = `"${view.name}" has no answer that says what is seen or heard in a clip with a video.`;
    throw new ExpectedError("unfinished", message);
  }
  const { tried, untried } = trialOf(waiting, order.limit);
  const estimate = estimateOf(judge, {
    clips: tried.length,
    calls: tried.flatMap(({ clip, open }) =>
      open.flatMap((claimed) => callsFor(support, judge, clip, claimed)),
    ),
    replies: `An answer's statements count as ${REPLY_LENGTH.split} times its texts, and their verdicts as ${REPLY_LENGTH.verify} times.`,
  });
  return { identity, due, clipKeys: tried.map(({ key }) => key), untried, estimate };
}

export async function estimateUnsupported(actor: Actor, projectId: string, order: Order): Promise<Estimate> {
  return (await plan(actor, projectId, order)).estimate;
}

export async function startUnsupported(actor: Actor, projectId: string, order: Order): Promise<RunView> {
  return startDiagnosis(projectId, await plan(actor, projectId, order));
}

export const unsupportedContent: DiagnosisWork = {
  promptVersion: (project) => supportOf(project).promptVersion,

  prepare({ project, diagnosis, watcher, askOf }) {
    const support = supportOf(project);
    const ask = askOf(watcher);
    const diagnosisId = diagnosis.id;
    return async (filmed, step) => {
      const { key: clipKey, clip } = filmed;
      const judged = await db().statement.findMany({ where: { diagnosisId, clipKey, position: 0 } });
      const claimed = await claimedOn(project, diagnosis.evaluationId ?? "", filmed);
      const open = claimed.filter((each) => !judged.some(({ lineId }) => lineId === each.lineId));
      const pictures = await picturesFor(watcher, clip, "watch", step.signal);
      let { warning } = pictures;
      await tryEach(open, async ({ lineId, focus, claims }) => {
        const statements = await answerTo(support.split(focus, claims), ask, step);
        const query = support.verify(footageFor(watcher, clip), focus, statements.value);
        const verdicts = await answerTo(query, ask, step, pictures.parts);
        warning ??= verdicts.warning;
        await db().statement.createMany({
          data: verdicts.value.map((each, position) => ({ ...each, diagnosisId, lineId, clipKey, position })),
          skipDuplicates: true,
        });
      });
      return warning;
    };
  },
};
