import pLimit from "p-limit";
import type { Cue } from "@/lib/formats/cue";
import { db, transaction } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { mediaPath } from "@/lib/platform/media/storage";
import type { Ask } from "@/lib/platform/models/ask";
import { exchangeOf } from "@/lib/protocols/exchanges";
import { requireModel } from "../models/models";
import { protocolOf } from "../projects";
import { askerFor, asStepError } from "../runs/model-run";
import { itemIdOf, type PlanRun, type StepAtWork } from "../runs/step";
import { draftingRequest, type DraftingSetup, readDrafts } from "./drafting-request";
import { storeDrafts } from "./store-drafts";

const BEGUN = "Someone has begun this clip, so it was left alone.";

/** A model may take 64 calls at once; the machine does not take 64 ffmpegs. */
const decoding = pLimit(2);

async function draftItem(step: StepAtWork, setup: DraftingSetup, author: string, ask: Ask): Promise<void> {
  const { signal, note } = step;
  const itemId = itemIdOf(step);
  const { begunAt, playable, track } = await db().item.findUniqueOrThrow({
    where: { id: itemId },
    include: { playable: true, track: true },
  });
  if (begunAt) return transaction((tx) => step.settle(tx, "skipped", BEGUN));
  if (!playable?.duration) throw new ExpectedError("invalid", "This clip has no video to take frames from.");

  const cues = track ? fromJson<Cue[]>(track.cues) : [];
  const clip = { file: mediaPath(playable.hash), duration: playable.duration, cues };
  const request = await decoding(() => draftingRequest(clip, setup, signal));
  const { value, warning } = await ask({ request, read: (json) => readDrafts(json, setup), signal, note });

  await transaction(async (tx) => {
    const outcome = await storeDrafts(tx, itemId, {
      source: "model",
      author,
      promptVersion: setup.drafting.promptVersion,
      heardSound: false,
      roster: value.roster,
      episodes: value.episodes.map((values) => ({ values })),
    });
    if (outcome === "begun") await step.settle(tx, "skipped", BEGUN);
    else await step.settle(tx, "done", warning);
  });
}

export const planDrafting: PlanRun = async (run, timing) => {
  const model = await requireModel(run.modelId ?? "");
  const { protocol, settings } = protocolOf(
    await db().project.findUniqueOrThrow({ where: { id: run.projectId } }),
  );
  const { frameCount, frameSize, concurrency } = model;
  const setup = { drafting: exchangeOf(protocol).drafting, settings, frameCount, frameSize };
  const ask = askerFor(run, model, timing);
  return {
    concurrency,
    work: (step) =>
      draftItem(step, setup, model.name, ask).catch((error: unknown) => {
        throw asStepError(error);
      }),
  };
};
