import { counted } from "@/lib/formats/count";
import { unitOf } from "@/lib/formats/run-words";
import { db, type Transaction, transaction } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { connectionTo } from "@/lib/platform/models/connection";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { takesVideo } from "../models/video-part";
import type { Estimate } from "../runs/estimate";
import { createRun, type RunView, UNDER_WAY, viewOfRun, wakeWorker } from "../runs/runs";
import type { InquiryOrder } from "./order";
import { type PlannedInquiry, planOrder } from "./plan";

export async function estimateInquiry(
  actor: Actor,
  projectId: string,
  order: InquiryOrder,
): Promise<Estimate> {
  const { project } = await authorize(actor, projectId, "seeReports");
  return (await planOrder(project, order)).estimate;
}

async function createInquiryRun(
  tx: Transaction,
  projectId: string,
  planned: PlannedInquiry,
): Promise<string> {
  const { inquiring, basis, ...run } = planned;
  const { kind, options, model } = inquiring;
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`inquire ${projectId}`}))`;
  const asker = { modelId: model.id, modelName: model.name, takesVideo: takesVideo(model) };
  const inquiry = await tx.inquiry.upsert({
    where: { projectId_basis: { projectId, basis } },
    create: { projectId, basis, kind: kind.key, promptVersion: kind.promptVersion, options, ...asker },
    update: {},
  });
  const other = await tx.run.findFirst({ where: { id: inquiry.runId ?? "", ...UNDER_WAY } });
  if (other) {
    const advice = other.state === "paused" ? "That run is paused: resume it" : "Wait for that run";
    const message = `${model.name} is being asked this already. ${advice}, or cancel it.`;
    throw new ExpectedError("conflict", message, { runId: other.id });
  }
  if (run.itemIds.length === 0) {
    const message = `There is nothing to ask ${model.name}. This needs ${kind.needs}, and none is left unanswered.`;
    throw new ExpectedError("unfinished", message);
  }
  const order = {
    projectId,
    kind: "inquire",
    modelId: model.id,
    options: { inquiryId: inquiry.id },
  } as const;
  const runId = await createRun(tx, { ...order, ...run });
  await tx.inquiry.update({ where: { id: inquiry.id }, data: { runId } });
  return runId;
}

/** The same order again goes on with its inquiry: it asks what is new, and what failed. */
export async function startInquiry(actor: Actor, projectId: string, order: InquiryOrder): Promise<RunView> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const planned = await planOrder(project, order);
  const { kind, model } = planned.inquiring;
  // A key that cannot be read is better refused here than in a run that stops.
  connectionTo(model);
  const runId = await transaction((tx) => createInquiryRun(tx, projectId, planned));
  await wakeWorker(runId);
  const run = await viewOfRun(runId);
  await logActivity(
    actor,
    projectId,
    `asked ${model.name} "${kind.name}" on ${counted(run.total, unitOf(run))}`,
  );
  return run;
}

/** Its runs are cancelled, and its answers go. The stored replies stay, so asking again costs nothing. */
export async function removeInquiry(actor: Actor, projectId: string, inquiryId: string): Promise<void> {
  await authorize(actor, projectId, "seeReports");
  const inquiry = await db().inquiry.findFirst({ where: { id: inquiryId, projectId } });
  if (!inquiry) throw new ExpectedError("not_found", "This project has no such inquiry.");
  await transaction(async (tx) => {
    await tx.run.updateMany({
      where: { projectId, options: { equals: { inquiryId } }, ...UNDER_WAY },
      data: { state: "cancelled", endedAt: new Date() },
    });
    await tx.inquiry.deleteMany({ where: { id: inquiryId } });
  });
  await logActivity(actor, projectId, `removed the answers of ${inquiry.modelName} to "${inquiry.kind}"`);
}
