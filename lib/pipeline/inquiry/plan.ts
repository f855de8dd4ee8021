import { db } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { textTokens } from "@/lib/platform/models/tokens";
import type { InquiryAnswers, InquiryQuestion, InquirySubject } from "@/lib/protocols/inquiry";
import { groupBy } from "@/lib/stats/groups";
import { takingTurns } from "../agreement/give-way";
import { requireModel } from "../models/models";
import { protocolOf } from "../projects";
import { type Estimate, estimateOf, type PlannedCall, sumOfEstimates, textOf } from "../runs/estimate";
import type { PlannedRun } from "../runs/model-run";
import { loadStudy } from "../study/load";
import { plannedFootage } from "./footage";
import { basisOf, type Inquiring, type InquiryOrder, optionsOf, requireKind } from "./order";
import { type ModelQuestion, openQuestions, requestOf } from "./questions";

const USUAL_REPLY_TOKENS = 500;
const REPLIES = `A reply counts as long as a typical one to its question, or else as ${USUAL_REPLY_TOKENS} tokens.`;

type About = Pick<InquirySubject, "item" | "records">;

export interface PlannedInquiry extends PlannedRun {
  inquiring: Inquiring;
  basis: string;
}

/** The open questions, and those that typical answers to them lead to. */
function foreseen(inquiring: Inquiring, about: About, given: InquiryAnswers): InquiryQuestion[] {
  const answers = { ...given };
  const all = new Map<string, InquiryQuestion>();
  for (;;) {
    const fresh = openQuestions(inquiring, about, answers).filter(({ key }) => !all.has(key));
    if (fresh.length === 0) return [...all.values()];
    for (const question of fresh) {
      all.set(question.key, question);
      const typical = "measure" in question ? 0 : question.typical;
      if (typical !== undefined) answers[question.key] = typical;
    }
  }
}

async function plannedCall(
  { model }: Inquiring,
  { item }: About,
  question: ModelQuestion,
): Promise<PlannedCall> {
  const { video, typical } = question;
  return {
    text: textOf(await requestOf(question, [])),
    ...(video && item.video && plannedFootage(model, item.video.duration, video.fps)),
    outputTokens: typical === undefined ? USUAL_REPLY_TOKENS : textTokens(JSON.stringify(typical)),
  };
}

async function estimateFor(inquiring: Inquiring, about: About, answers: InquiryAnswers): Promise<Estimate> {
  const asked = foreseen(inquiring, about, answers).flatMap((question) =>
    "measure" in question ? [] : question,
  );
  const calls = await Promise.all(asked.map((question) => plannedCall(inquiring, about, question)));
  return estimateOf(inquiring.model, { clips: 1, calls, replies: REPLIES });
}

/** What an order still has to ask, given what the same order was answered before. No role check: callers authorize. */
export async function planOrder(project: Project, order: InquiryOrder): Promise<PlannedInquiry> {
  const kind = requireKind(project, order.kind);
  const options = optionsOf(kind, order.options);
  const model = await requireModel(order.modelId);
  const { items, records, settings, materials } = await loadStudy(project, { withoutInquiries: true });
  const inquiring = { kind, options, model, setup: { settings, materials } };
  const basis = basisOf(inquiring);

  const stored = await db().inquirySheet.findMany({ where: { inquiry: { projectId: project.id, basis } } });
  const sheets = new Map(stored.map((sheet) => [sheet.itemId, sheet]));
  const recordsOn = groupBy(records, ({ item }) => item);
  const giveWay = takingTurns();
  const itemIds: string[] = [];
  const estimates: Estimate[] = [];
  let untried = 0;
  // Those that were asked before come last, so that failures do not keep a trial from new ones.
  const wasAsked = ({ id }: { id: string }): number => Number(sheets.get(id)?.isAsked ?? false);
  for (const item of items.toSorted((a, b) => wasAsked(a) - wasAsked(b))) {
    await giveWay();
    if (item.text === null && item.video === null) continue;
    const about = { item, records: recordsOn.get(item.key) ?? [] };
    const sheet = sheets.get(item.id);
    const answers = fromJson<InquiryAnswers>(sheet?.answers ?? {});
    const wasBrokenOff = sheet?.isAsked === false;
    if (!wasBrokenOff && openQuestions(inquiring, about, answers).length === 0) continue;
    if (itemIds.length === order.limit) {
      untried++;
      continue;
    }
    itemIds.push(item.id);
    estimates.push(await estimateFor(inquiring, about, answers));
  }
  const unit = protocolOf(project).protocol.nouns.item;
  const estimate = { ...sumOfEstimates(estimates), clips: itemIds.length, unit };
  return { inquiring, basis, itemIds, untried, estimate };
}
