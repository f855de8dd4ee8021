import { db } from "@/lib/platform/database/client";
import type { Inquiry } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import type { InquiryFigure, InquiryKind } from "@/lib/protocols/inquiry";
import type { JsonObject } from "@/lib/protocols/protocol";
import { type Actor, authorize } from "@/lib/team/access";
import { requireModel } from "../models/models";
import { type RunView, viewOfRun } from "../runs/runs";
import { loadSetup, loadStudy } from "../study/load";
import { basisOf, type InquiryOrder, kindsOf, optionsOf, requireKind } from "./order";
import { ANSWERED } from "./results";

export type InquiryKindView = Pick<InquiryKind, "key" | "name" | "about" | "needs" | "options">;

export interface InquiryView {
  id: string;
  kind: string;
  modelId: string;
  /** As it was then. */
  modelName: string;
  options: NonNullable<InquiryOrder["options"]>;
  promptVersion: string;
  /** How many items it has answers on. */
  answered: number;
  /** False once the model is gone, or it or the prompts have changed: the same order would begin another inquiry. */
  canGoOn: boolean;
  /** The latest. */
  run: RunView | null;
}

export interface InquiryList {
  kinds: InquiryKindView[];
  /** Newest first. */
  inquiries: InquiryView[];
}

async function viewOf(inquiry: Inquiry, canGoOn: boolean): Promise<InquiryView> {
  const { id, kind, modelId, modelName, promptVersion, runId } = inquiry;
  // The run before the count, so that a run that is seen to have ended has all its answers counted.
  const run = runId === null ? null : await viewOfRun(runId);
  const answered = await db().inquirySheet.count({ where: { inquiryId: id, ...ANSWERED } });
  const options = fromJson<InquiryView["options"]>(inquiry.options);
  return { id, kind, modelId, modelName, options, promptVersion, answered, canGoOn, run };
}

export async function listInquiries(actor: Actor, projectId: string): Promise<InquiryList> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const kinds = kindsOf(project);
  const setup = await loadSetup(project);
  const models = await db().model.findMany({ where: { archivedAt: null } });
  const inquiries: InquiryView[] = [];
  for (const inquiry of await db().inquiry.findMany({ where: { projectId }, orderBy: { id: "desc" } })) {
    const kind = kinds.find(({ key }) => key === inquiry.kind);
    const model = models.find(({ id }) => id === inquiry.modelId);
    const options = fromJson<JsonObject>(inquiry.options);
    const basis = kind && model && basisOf({ kind, options, model, setup });
    inquiries.push(await viewOf(inquiry, basis === inquiry.basis));
  }
  return {
    kinds: kinds.map(({ key, name, about, needs, options }) => ({ key, name, about, needs, options })),
    inquiries,
  };
}

/** The inquiry that this order would go on with. */
export async function findInquiry(
  actor: Actor,
  projectId: string,
  order: InquiryOrder,
): Promise<InquiryView | undefined> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const kind = requireKind(project, order.kind);
  const options = optionsOf(kind, order.options);
  const basis = basisOf({
    kind,
    options,
    model: await requireModel(order.modelId),
    setup: await loadSetup(project),
  });
  const inquiry = await db().inquiry.findUnique({ where: { projectId_basis: { projectId, basis } } });
  return inquiry ? viewOf(inquiry, true) : undefined;
}

/** None where its kind gives none. */
export async function figuresOfInquiry(
  actor: Actor,
  projectId: string,
  inquiryId: string,
): Promise<InquiryFigure[]> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const data = await loadStudy(project);
  const inquiry = data.inquiries.find(({ id }) => id === inquiryId);
  return (inquiry && requireKind(project, inquiry.kind).figures?.(data, inquiry)) ?? [];
}
