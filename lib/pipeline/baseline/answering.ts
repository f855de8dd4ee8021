import { z } from "zod";
import { db, type Transaction, transaction } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import {
  type AnswerField,
  type AnswerForm,
  diagnosticsOf,
  type FormValues,
} from "@/lib/protocols/diagnostics";
import { scoringOf } from "@/lib/protocols/scoring";
import { textSchema } from "@/lib/protocols/text-schema";
import { type Actor, authorize } from "@/lib/team/access";
import { questionOf } from "../evaluation/answerer";
import { type BenchmarkClipView, type QaLine, readClip, readLines } from "../evaluation/benchmarks";
import { answerRow } from "../evaluation/store-results";
import { type StoredVideo, storedVideo } from "../intake/playback";
import { protocolOf } from "../projects";
import {
  isFree,
  isUnspoilt,
  letGo,
  lockQuestions,
  noteHolder,
  type OpenQuestion,
  openQuestions,
} from "./pool";
import { type Member, unseenBy } from "./seen-clips";

const HOLD_MS = 24 * 60 * 60 * 1000;

export const personsAnswerSchema = z.object({
  values: z
    .record(textSchema(100), z.array(textSchema()).max(50))
    .describe("By the key of each field of the form: its text, or its labels with the main one first."),
});

/** All that a person is sent. It has no place for the reference, nor for the clip's name, which may tell too. */
export interface AskedQuestion extends AnswerForm {
  id: string;
  clip: BenchmarkClipView & { videoUrl: string };
  anchor: { start: number; end: number } | null;
}

export interface Turn {
  question: AskedQuestion | null;
  /** This one included. */
  left: number;
}

async function lineOf({ baseline, lineId }: OpenQuestion): Promise<QaLine> {
  const [line] = await readLines(baseline.benchmarkId, { id: lineId });
  if (!line) throw new Error(`The benchmark has no pair "${lineId}".`);
  return line;
}

async function asked(project: Project, question: OpenQuestion): Promise<AskedQuestion> {
  const { id, baseline, clipKey } = question;
  const line = questionOf(await lineOf(question));
  const { contentType, duration, cues } = await readClip({ id: baseline.benchmarkId }, clipKey);
  const videoUrl = `/api/v1/projects/${project.id}/baseline-questions/${id}/video`;
  const { start, end } = line;
  return {
    id,
    ...diagnosticsOf(protocolOf(project).protocol).formOf(line),
    clip: { key: id, itemId: null, videoUrl, contentType, duration, cues },
    anchor: start === undefined || end === undefined ? null : { start, end },
  };
}

/** The one that they hold, then one on each clip that they have not seen: any question tells of the others on its clip. */
async function questionsFor(tx: Transaction, member: Member, isLead: boolean): Promise<OpenQuestion[]> {
  const open = await openQuestions(tx, member.projectId);
  if (open.length === 0) return [];
  const isUnseen = await unseenBy(tx, member, isLead);
  const firstOnClip = new Map<string, OpenQuestion>();
  for (const question of open.filter((each) => isFree(each) && isUnseen(each))) {
    if (!firstOnClip.has(question.clipKey)) firstOnClip.set(question.clipKey, question);
  }
  return [...open.filter(({ userId }) => userId === member.userId), ...firstOnClip.values()];
}

export async function countQuestionsFor(actor: Actor, projectId: string): Promise<number> {
  const { role } = await authorize(actor, projectId, "annotate");
  return (await questionsFor(db(), { projectId, userId: actor.id }, role === "lead")).length;
}

/** The question that this person holds, or else the next one for them. */
export async function takeQuestion(actor: Actor, projectId: string): Promise<Turn> {
  const { project, role } = await authorize(actor, projectId, "annotate");
  const member = { projectId, userId: actor.id };
  const queue = await transaction(async (tx) => {
    await lockQuestions(tx, projectId);
    const queue = await questionsFor(tx, member, role === "lead");
    if (queue[0]?.userId === actor.id && !(await isUnspoilt(tx, queue[0]))) {
      await letGo(tx, queue[0]);
      queue.shift();
    }
    const [next] = queue;
    if (!next) return queue;
    if (next.userId !== actor.id) await letGo(tx, next);
    const heldUntil = new Date(Date.now() + HOLD_MS);
    await tx.baselineQuestion.update({ where: { id: next.id }, data: { userId: actor.id, heldUntil } });
    await tx.clipSighting.createMany({ data: { ...member, clipKey: next.clipKey }, skipDuplicates: true });
    return queue;
  });
  return { question: queue[0] ? await asked(project, queue[0]) : null, left: queue.length };
}

async function requireOwn(tx: Transaction, { projectId, userId }: Member, id: string): Promise<OpenQuestion> {
  const question = await tx.baselineQuestion.findFirst({
    where: { id, userId, baseline: { projectId } },
    include: { baseline: true },
  });
  if (question) return question;
  throw new ExpectedError(
    "not_found",
    "This question is not yours now: it went to someone else, or its baseline was closed.",
  );
}

function faultIn(field: AnswerField | undefined, given: readonly string[]): string | undefined {
  if (!field) return "This question does not ask for it.";
  if (field.kind !== "set" && given.length > 1) return "It takes one value.";
  const unknown = field.kind === "text" ? undefined : given.find((label) => !field.options.includes(label));
  return unknown && `"${unknown}" is not one of its labels.`;
}

function requireFitting({ fields }: AnswerForm, values: FormValues): void {
  for (const [key, given] of Object.entries(values)) {
    const fault = faultIn(
      fields.find((field) => field.key === key),
      given,
    );
    if (fault) throw new ExpectedError("invalid", `${key}: ${fault}`);
  }
  if (Object.values(values).flat().length === 0)
    throw new ExpectedError("invalid", "Fill in at least one field.");
}

/** An answer is final, as a model's is. Sent again, it changes nothing. */
export async function answerQuestion(
  actor: Actor,
  projectId: string,
  id: string,
  values: FormValues,
): Promise<void> {
  const { project } = await authorize(actor, projectId, "annotate");
  const member = { projectId, userId: actor.id };
  const { protocol } = protocolOf(project);
  const diagnostics = diagnosticsOf(protocol);
  const line = await lineOf(await requireOwn(db(), member, id));
  requireFitting(diagnostics.formOf(questionOf(line)), values);
  const text = JSON.stringify(diagnostics.answerOf(questionOf(line), values));

  const counts = await transaction(async (tx) => {
    await lockQuestions(tx, projectId);
    const question = await requireOwn(tx, member, id);
    if (question.answeredAt) return true;
    if (!(await isUnspoilt(tx, question))) {
      await letGo(tx, question);
      return false;
    }
    await noteHolder(tx, question);
    await tx.evaluationAnswer.createMany({
      data: answerRow(scoringOf(protocol), question.baseline.evaluationId, line, { text }),
    });
    await tx.baselineQuestion.update({ where: { id }, data: { answeredAt: new Date(), heldUntil: null } });
    return true;
  });
  if (!counts) {
    const message =
      "You have been shown or given this clip elsewhere since, so its question goes to someone else.";
    throw new ExpectedError("conflict", message);
  }
}

/** It goes to someone else, and this person is not asked about its clip again. */
export async function passQuestion(actor: Actor, projectId: string, id: string): Promise<void> {
  await authorize(actor, projectId, "annotate");
  await transaction(async (tx) => {
    await lockQuestions(tx, projectId);
    const question = await requireOwn(tx, { projectId, userId: actor.id }, id);
    if (!question.answeredAt) await letGo(tx, question);
  });
}

export async function questionVideo(actor: Actor, projectId: string, id: string): Promise<StoredVideo> {
  await authorize(actor, projectId, "annotate");
  const { baseline, clipKey } = await requireOwn(db(), { projectId, userId: actor.id }, id);
  const clip = await db().benchmarkClip.findFirst({
    where: { benchmarkId: baseline.benchmarkId, key: clipKey },
  });
  const media = await db().media.findUnique({ where: { hash: clip?.videoHash ?? "" } });
  if (!media) throw new ExpectedError("not_found", "This question's video is gone.");
  return storedVideo(media);
}
