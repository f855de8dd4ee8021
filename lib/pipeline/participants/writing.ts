import { randomBytes } from "node:crypto";
import { z } from "zod";
import { counted } from "@/lib/formats/count";
import { transaction } from "@/lib/platform/database/client";
import type { Participation } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { addConduct, type Conduct, conductFlags, NO_CONDUCT } from "@/lib/protocols/care/conduct";
import { conductSchema } from "@/lib/protocols/care/conduct-schema";
import { MAX_TEXT_LENGTH, storableText } from "@/lib/protocols/value";
import { wordsOf } from "@/lib/protocols/words";
import { createAssignment } from "../annotation/assignment";
import { addCommonEpisodes } from "../assignment/offer";
import { protocolOf } from "../projects";
import { addFlags } from "../study/flagging";
import { requireWriting } from "./links";
import { lockParticipation, noLongerOpen, type Participant } from "./passes";

/** For each author. */
export const MAX_TIMES_ASKED = 3;

export const draftSchema = z.object({
  text: z
    .string()
    .max(MAX_TEXT_LENGTH, `This is longer than ${MAX_TEXT_LENGTH.toLocaleString("en")} characters.`)
    .overwrite(storableText),
  conduct: conductSchema.optional().describe("How it was typed, since the last save."),
});

export type Draft = z.infer<typeof draftSchema>;

export interface WritingDesk {
  /** Markdown. */
  prompt: string;
  minWords: number;
  draft: string;
  questions: string[];
  /** A model can still be asked for questions. */
  mayAsk: boolean;
}

export function writingDeskOf({ link, draft, questions, timesAsked }: Participant): WritingDesk {
  return {
    prompt: link.prompt ?? requireWriting(link.project).prompt,
    minWords: link.minWords,
    draft,
    questions,
    mayAsk: link.modelId !== null && timesAsked < MAX_TIMES_ASKED,
  };
}

export function requireUnapproved({ role, itemId, ratedAt, link }: Participant): void {
  if (role !== "author" || link.state === "closed") throw noLongerOpen();
  if (itemId !== null || ratedAt !== null) {
    throw new ExpectedError(
      "conflict",
      "You have approved your text already, perhaps in another tab. Reload the page.",
    );
  }
}

function conductSoFar({ typing }: Participation, { conduct = NO_CONDUCT }: Draft): Conduct {
  return addConduct(fromJson<Conduct | null>(typing) ?? NO_CONDUCT, conduct);
}

export function saveDraft(participant: Participant, draft: Draft): Promise<void> {
  return transaction(async (tx) => {
    const locked = await lockParticipation(tx, participant.id);
    requireUnapproved({ ...participant, ...locked });
    const data = { draft: draft.text, typing: toJson(conductSoFar(locked, draft)), seenAt: new Date() };
    await tx.participation.update({ where: { id: locked.id }, data });
  });
}

/** Makes an item of the text that the author saw, with their own assignment on it. Safe to repeat. */
export function approveText(participant: Participant, draft: Draft): Promise<void> {
  const { id, userId, isTrial, link } = participant;
  const { item: noun } = protocolOf(link.project).protocol.nouns;
  const text = draft.text.trim();
  return transaction(async (tx) => {
    const locked = await lockParticipation(tx, id);
    if (locked.itemId !== null && (await tx.item.count({ where: { id: locked.itemId, text } })) > 0) return;
    requireUnapproved({ ...participant, ...locked });
    const words = wordsOf(text).length;
    if (words < link.minWords) {
      throw new ExpectedError(
        "unfinished",
        `Your ${noun} has ${counted(words, "word")}, and needs ${link.minWords}.`,
      );
    }

    const key = `${isTrial ? "trial" : noun.charAt(0)}-${randomBytes(6).toString("hex")}`;
    const item = await tx.item.create({ data: { projectId: link.projectId, key, text, state: "ready" } });
    await addCommonEpisodes(tx, link.projectId, [item.id]);
    const own = await createAssignment(tx, item, { userId, kind: "own" });
    await addFlags(tx, own.id, conductFlags(conductSoFar(locked, draft), `the ${noun}`));
    // What they wrote and then took out is not kept.
    await tx.participation.update({ where: { id }, data: { itemId: item.id, draft: "", questions: [] } });
  });
}
