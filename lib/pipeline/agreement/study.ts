import { z } from "zod";
import type { Project } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { loadOpinions, type Opinion } from "../opinions";
import { protocolOf } from "../projects";
import { type Comparison, comparisonsOn, type Pairing, PAIRINGS, sharedItems } from "./comparisons";
import { type GiveWay, mapInTurns, takingTurns } from "./give-way";
import { type Judge, loadJudge } from "./judgements";
import { type Question, questionsOf } from "./questions";

export const filterSchema = z.object({
  withoutPilot: z.stringbool().optional(),
  guidelinesFrom: z.coerce.number().int().min(1).optional(),
  pairing: z.enum(PAIRINGS).optional(),
});

export type AgreementFilter = z.infer<typeof filterSchema>;

/** All that one request's figures are worked out from. */
export interface Study {
  questions: Question[];
  /** The opinions on each item that has more than one. */
  items: Opinion[][];
  judge: Judge | undefined;
  giveWay: GiveWay;
}

export async function loadStudy(project: Project, filter: AgreementFilter = {}): Promise<Study> {
  const { protocol, settings } = protocolOf(project);
  return {
    questions: questionsOf(protocol.form(settings), protocol.procedure),
    items: sharedItems(await loadOpinions(project.id, filter)),
    judge: await loadJudge(project.id),
    giveWay: takingTurns(),
  };
}

export function requireQuestion({ questions }: Study, key: string): Question {
  const question = questions.find(({ field }) => field.key === key);
  if (!question) throw new ExpectedError("not_found", `This project has no field "${key}".`);
  return question;
}

/** Item by item, since items are what the bootstrap draws. */
export function compare(
  { items, giveWay }: Study,
  question: Question,
  pairing?: Pairing,
): Promise<Comparison[][]> {
  return mapInTurns(items, giveWay, (item) => comparisonsOn(item, question, pairing));
}
