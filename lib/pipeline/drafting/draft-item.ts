import { db, transaction } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { askerFor, asStepError } from "../runs/model-run";
import { itemIdOf, type PlanRun, type StepAtWork } from "../runs/step";
import { NOT_SCREENED_OUT } from "../screening/screened-out";
import { clipToDraft, drafterOf } from "./drafter";
import { draftOptionsSchema } from "./order";
import { storeDrafts, storeRivalDrafts } from "./store-drafts";

const LEFT_ALONE = {
  begun: "Someone has begun this clip, so it was left alone.",
  screenedOut: "This clip has been screened out, so it was left alone.",
  newer: "This clip has got other drafts since the run began, so it was left alone.",
  replaced: "The drafts to compare with have been replaced, so this clip was left alone.",
};

export const planDrafting: PlanRun = async (run, timing) => {
  const options = draftOptionsSchema.parse(run.options);
  const project = await db().project.findUniqueOrThrow({ where: { id: run.projectId } });
  const drafter = await drafterOf(project, run.modelId ?? "", options);
  const draftClip = drafter.prepare((model) => askerFor(run, model, timing));
  const store = options.which === "compare" ? storeRivalDrafts : storeDrafts;

  async function draftItem(step: StepAtWork): Promise<void> {
    const id = itemIdOf(step);
    const item = await db().item.findFirst({
      where: { id, ...NOT_SCREENED_OUT },
      include: { playable: true, track: true, draftRun: { select: { createdAt: true } } },
    });
    if (!item || item.begunAt) {
      return transaction((tx) => step.settle(tx, "skipped", LEFT_ALONE[item ? "begun" : "screenedOut"]));
    }
    if (item.draftRun && item.draftRun.createdAt > run.createdAt)
      return transaction((tx) => step.settle(tx, "skipped", LEFT_ALONE.newer));
    const clip = clipToDraft(item, options);
    if (!clip) throw new ExpectedError("invalid", "This clip has no video to take frames from.");

    const { drafted, warning } = await draftClip(clip, step);
    await transaction(async (tx) => {
      const outcome = await store(tx, id, { ...drafter.origin, ...drafted });
      if (outcome === "stored") await step.settle(tx, "done", warning);
      else await step.settle(tx, "skipped", LEFT_ALONE[outcome]);
    });
  }

  return {
    concurrency: drafter.concurrency,
    work: (step) =>
      draftItem(step).catch((error: unknown) => {
        throw asStepError(error);
      }),
  };
};
