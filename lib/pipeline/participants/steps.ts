import { db, transaction } from "@/lib/platform/database/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { type ProfileAnswers, profileOf, type ProfilePart } from "@/lib/protocols/profile/profile";
import type { JsonObject, Protocol } from "@/lib/protocols/protocol";
import { offerItems } from "../assignment/offer";
import { protocolOf } from "../projects";
import { newCode } from "./codes";
import { nextTurn } from "./observing";
import { lockParticipation, type Participant, workOf } from "./passes";
import { type WritingDesk, writingDeskOf } from "./writing";

export type Step =
  | ({ name: "write" } & WritingDesk)
  | { name: "rate"; assignmentId: string; done: number; total: number; maySkip: boolean }
  | { name: "nothing_left"; done: number; total: number }
  | { name: "profile"; parts: ProfilePart[] }
  | { name: "finished"; completionCode: string; returnUrl: string | null }
  | { name: "closed" };

export type StepNamed<Name extends Step["name"]> = Extract<Step, { name: Name }>;

/** All that a participant's page knows. */
export interface Progress {
  reference: string;
  isTrial: boolean;
  nouns: Protocol["nouns"];
  step: Step;
}

/** Undefined once their own record is in. */
async function authorsStep(participant: Participant): Promise<Step | undefined> {
  const { itemId, isTrial, link } = participant;
  if (itemId === null) return { name: "write", ...writingDeskOf(participant) };
  const own = await db().assignment.findFirstOrThrow({ where: { ...workOf(participant), itemId } });
  if (own.state !== "submitted")
    return { name: "rate", assignmentId: own.id, done: 0, total: 1, maySkip: false };
  if (!isTrial && !link.holdsTexts) await transaction((tx) => offerItems(tx, link.projectId, [itemId]));
  return undefined;
}

/** Undefined once they have done their share. */
async function observersStep(participant: Participant): Promise<Step | undefined> {
  const { assignmentId, done, maySkip } = await nextTurn(participant);
  const total = participant.link.itemsEach;
  if (assignmentId) return { name: "rate", assignmentId, done, total: Math.max(total, done + 1), maySkip };
  return done < total ? { name: "nothing_left", done, total } : undefined;
}

/** What the link asks for, less what they have said through another. */
async function partsToAsk({ userId, link }: Participant): Promise<ProfilePart[]> {
  const rater = await db().rater.findFirst({ where: { projectId: link.projectId, userId } });
  const known = fromJson<JsonObject>(rater?.profile ?? {});
  const asked: ProfilePart[] = [];
  if (link.asksDemographics) asked.push("demographics");
  if (link.asksBigFive) asked.push("big_five");
  return asked.filter((part) => !(part in known));
}

function finish({ id, userId, link }: Participant, profile: JsonObject = {}): Promise<Step> {
  return transaction(async (tx) => {
    let { completionCode } = await lockParticipation(tx, id);
    if (completionCode === null) {
      completionCode = link.completionCode ?? newCode();
      await tx.participation.update({ where: { id }, data: { finishedAt: new Date(), completionCode } });
      if (Object.keys(profile).length > 0) {
        const where = { projectId_userId: { projectId: link.projectId, userId } };
        const known = fromJson<JsonObject>((await tx.rater.findUniqueOrThrow({ where })).profile ?? {});
        await tx.rater.update({ where, data: { profile: toJson({ ...profile, ...known }) } });
      }
    }
    return { name: "finished", completionCode, returnUrl: link.returnUrl };
  });
}

async function lastSteps(participant: Participant): Promise<Step> {
  const { id, ratedAt, finishedAt } = participant;
  if (!ratedAt)
    await db().participation.updateMany({ where: { id, ratedAt: null }, data: { ratedAt: new Date() } });
  const parts = finishedAt ? [] : await partsToAsk(participant);
  return parts.length > 0 ? { name: "profile", parts } : finish(participant);
}

/** Their last record can be in while their page, which was closed or offline, has not moved on yet. */
async function hasDoneShare(participant: Participant): Promise<boolean> {
  const { role, lostRecords, link } = participant;
  const done = await db().assignment.count({ where: { ...workOf(participant), state: "submitted" } });
  return done + lostRecords >= (role === "author" ? 1 : link.itemsEach);
}

async function stepOf(participant: Participant): Promise<Step> {
  const { id, role, ratedAt, link } = participant;
  // Whoever has done the work gets their code, even from a closed link.
  if (ratedAt) return lastSteps(participant);
  if (link.state === "closed" && !(await hasDoneShare(participant))) return { name: "closed" };
  await db().participation.updateMany({ where: { id }, data: { seenAt: new Date() } });
  return (await (role === "author" ? authorsStep : observersStep)(participant)) ?? lastSteps(participant);
}

function progressOf({ reference, isTrial, link }: Participant, step: Step): Progress {
  return { reference, isTrial, nouns: protocolOf(link.project).protocol.nouns, step };
}

/** Takes a participant to the first thing that they have still to do. Safe to repeat. */
export async function advance(participant: Participant): Promise<Progress> {
  return progressOf(participant, await stepOf(participant));
}

/** For an observer who has done some items, and for whom no more are left. */
export async function finishEarly(participant: Participant): Promise<Progress> {
  const step = await stepOf(participant);
  if (step.name !== "nothing_left") return progressOf(participant, step);
  if (step.done === 0)
    throw new ExpectedError("unfinished", "There is no completion code before anything is rated.");
  return progressOf(participant, await lastSteps(participant));
}

/** The last step. Answers to a part that was not asked for are dropped. */
export async function giveProfile(participant: Participant, answers: ProfileAnswers): Promise<Progress> {
  if (!participant.ratedAt)
    throw new ExpectedError("unfinished", "These questions come after the task itself.");
  return progressOf(
    participant,
    await finish(participant, profileOf(answers, await partsToAsk(participant))),
  );
}
