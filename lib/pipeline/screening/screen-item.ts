import pLimit from "p-limit";
import type { Cue } from "@/lib/formats/cue";
import { db, transaction } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { extractFrames } from "@/lib/platform/media/frames";
import { modelRun } from "../runs/model-run";
import { itemIdOf } from "../runs/step";
import { screeningSetup } from "./screening-request";
import { storeFinding } from "./store";

/** A model may take 64 calls at once; the machine does not take 64 ffmpegs. */
const decoding = pLimit(2);

export const planScreening = modelRun(async ({ project, model, ask }) => {
  const { screener, frameCount, request } = await screeningSetup(project, model);

  return async (step) => {
    const { signal, note } = step;
    const itemId = itemIdOf(step);
    const { playable, track } = await db().item.findUniqueOrThrow({
      where: { id: itemId },
      include: { playable: true, track: true },
    });
    if (!playable?.duration)
      throw new ExpectedError("invalid", "This clip has no video to take frames from.");

    const { hash, duration } = playable;
    const wanted = { duration, count: frameCount, size: model.frameSize, signal };
    const frames = await decoding(() => extractFrames({ hash }, wanted));
    const { value, warning } = await ask({
      request: request({ duration, cues: track ? fromJson<Cue[]>(track.cues) : [] }, frames),
      read: (json) => screener.readReply(json),
      signal,
      note,
    });
    await transaction(async (tx) => {
      await storeFinding(tx, itemId, value, { author: model.name, promptVersion: screener.promptVersion });
      await step.settle(tx, "done", warning);
    });
  };
});
