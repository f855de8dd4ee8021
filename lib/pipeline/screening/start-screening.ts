import { z } from "zod";
import { counted } from "@/lib/formats/count";
import type { Cue } from "@/lib/formats/cue";
import { db } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { ffmpegMissing, hasFfmpeg } from "@/lib/platform/media/ffmpeg";
import { frameOf } from "@/lib/platform/models/tokens";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { requireModel } from "../models/models";
import { type Estimate, estimateOf, type PlannedCall, textOf } from "../runs/estimate";
import { modelOrderSchema, type PlannedRun, startModelRun, trialOf } from "../runs/model-run";
import type { RunView } from "../runs/runs";
import { UNSCREENED } from "./grid";
import { screeningSetup } from "./screening-request";

const REPLY_TOKENS = 120;
/** Subtitles are loaded for so many clips at a time. */
const BATCH = 250;

export const screeningOrderSchema = modelOrderSchema.extend({
  again: z.boolean().optional().describe("Also the clips that are screened already. People's choices stay."),
  itemIds: z.array(z.uuid()).optional().describe("Only these."),
});

export type ScreeningOrder = z.infer<typeof screeningOrderSchema>;

async function chooseItems(projectId: string, { again, itemIds }: ScreeningOrder): Promise<string[]> {
  const items = await db().item.findMany({
    where: { projectId, state: "ready", playableHash: { not: null }, ...(again ? {} : UNSCREENED) },
    select: { id: true },
    orderBy: { key: "asc" },
  });
  const failures = await db().step.findMany({
    where: { state: "failed", run: { projectId, kind: "screen" } },
  });
  const failed = new Set(failures.map(({ itemId }) => itemId));
  const named = itemIds && new Set(itemIds);
  // Those that failed come last, so that a trial reaches clips that were never tried.
  return items
    .map(({ id }) => id)
    .filter((id) => named?.has(id) ?? true)
    .sort((a, b) => Number(failed.has(a)) - Number(failed.has(b)));
}

async function planOrder(project: Project, order: ScreeningOrder): Promise<PlannedRun> {
  const model = await requireModel(order.modelId);
  const { frameCount, request } = await screeningSetup(project, model);
  const { tried, untried } = trialOf(await chooseItems(project.id, order), order.limit);
  const calls: PlannedCall[] = [];
  for (let start = 0; start < tried.length; start += BATCH) {
    const items = await db().item.findMany({
      where: { id: { in: tried.slice(start, start + BATCH) } },
      select: { playable: true, track: { select: { cues: true } } },
    });
    for (const { playable, track } of items) {
      const clip = { duration: playable?.duration ?? 0, cues: track ? fromJson<Cue[]>(track.cues) : [] };
      const size = frameOf(playable ?? { width: null, height: null }, model.frameSize);
      calls.push({
        text: textOf(request(clip, [])),
        frames: { ...size, count: frameCount },
        outputTokens: REPLY_TOKENS,
      });
    }
  }
  const replies = `A call has ${counted(frameCount, "frame")}, and its reply is taken as ${REPLY_TOKENS} tokens.`;
  return { itemIds: tried, untried, estimate: estimateOf(model, { clips: tried.length, calls, replies }) };
}

export async function estimateScreening(
  actor: Actor,
  projectId: string,
  order: ScreeningOrder,
): Promise<Estimate> {
  const { project } = await authorize(actor, projectId, "draft");
  return (await planOrder(project, order)).estimate;
}

export async function startScreening(
  actor: Actor,
  projectId: string,
  order: ScreeningOrder,
): Promise<RunView> {
  const { project } = await authorize(actor, projectId, "draft");
  if (!hasFfmpeg()) throw ffmpegMissing();
  const run = await startModelRun({
    projectId,
    kind: "screen",
    modelId: order.modelId,
    ...(await planOrder(project, order)),
    nothingToDo: `There is nothing to screen: no clip is ready${order.again ? "" : " that is not screened already"}.`,
  });
  await logActivity(
    actor,
    projectId,
    `had ${run.modelName ?? "a model"} screen ${counted(run.total, "clip")}`,
  );
  return run;
}
