import type { Cue } from "@/lib/formats/cue";
import type { Media, Model, Project, Track } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import type { Ask } from "@/lib/platform/models/ask";
import { connectionTo } from "@/lib/platform/models/connection";
import { frameOf } from "@/lib/platform/models/tokens";
import { exchangeOf } from "@/lib/protocols/exchanges";
import { TRACER_STAGES } from "@/lib/protocols/tracing";
import { groupBy } from "@/lib/stats/groups";
import { requireModel } from "../models/models";
import { takesVideo } from "../models/video-part";
import { protocolOf } from "../projects";
import { type Estimate, estimateOf } from "../runs/estimate";
import type { StepAtWork } from "../runs/step";
import { startTrace } from "../tracer/consult";
import { draftByTracer } from "../tracer/draft";
import { estimateTracerDrafts, type MeasuredClip } from "../tracer/estimate";
import { decoding } from "../tracer/pictures";
import { byStage, type StageModel, tracerOf, type TracerSetup } from "../tracer/tracer";
import { draftingRequest, readDrafts } from "./drafting-request";
import type { DraftOptions } from "./order";
import { promptVersionOf } from "./prompts";
import type { Drafted } from "./store-drafts";

export type ClipToDraft = MeasuredClip & { file: { hash: string } };

type DraftClip = (clip: ClipToDraft, step: StepAtWork) => Promise<{ drafted: Drafted; warning?: string }>;

/** A method with its models and prompts. */
export interface Drafter {
  /** What its drafts are marked with. */
  origin: { source: "model"; author: string; promptVersion: string; recipe: string };
  /** How many clips to work on at once. */
  concurrency: number;
  estimate(clips: readonly ClipToDraft[]): Estimate;
  prepare(askOf: (model: Model) => Ask): DraftClip;
}

/** Two chains with most of their fields filled. */
const SINGLE_REPLY_TOKENS = 1000;

const list = new Intl.ListFormat("en-GB");

export function clipToDraft(
  { playable, track }: { playable: Media | null; track: Pick<Track, "cues"> | null },
  { sound }: DraftOptions,
): ClipToDraft | undefined {
  if (!playable?.duration) return undefined;
  const { hash, contentType, duration, width, height } = playable;
  const video = sound && playable.hasAudio !== false ? { hash, contentType, duration } : undefined;
  const cues = track ? fromJson<Cue[]>(track.cues) : [];
  return { file: { hash }, duration, cues, width, height, video };
}

function nameOf({ model, effort }: StageModel): string {
  return effort ? `${model.name} at ${effort} effort` : model.name;
}

function singleCall(project: Project, model: Model, { effort, prompts }: DraftOptions): Drafter {
  const { protocol, settings } = protocolOf(project);
  const { frameCount, frameSize, concurrency } = model;
  const drafting = exchangeOf(protocol).draftingWith(prompts);
  const setup = { drafting, settings, frameCount, frameSize };
  const promptVersion = promptVersionOf(project, "single", prompts);
  return {
    origin: {
      source: "model",
      author: model.name,
      promptVersion,
      recipe: `A single call to ${nameOf({ model, effort })}`,
    },
    concurrency,
    estimate(clips) {
      const calls = clips.map((clip) => {
        const { system, user } = drafting.prompt({ ...clip, settings, frameTimes: [] });
        const frames = { ...frameOf(clip, frameSize), count: frameCount };
        return { text: system + user, frames, outputTokens: SINGLE_REPLY_TOKENS };
      });
      return estimateOf(model, {
        clips: clips.length,
        calls,
        replies: "Each reply is taken to hold two chains.",
      });
    },
    prepare(askOf) {
      const ask = askOf(model);
      return async (clip, { signal, note }) => {
        const request = { ...(await decoding(() => draftingRequest(clip, setup, signal))), effort };
        const { value, warning } = await ask({
          request,
          read: (json) => readDrafts(json, setup),
          signal,
          note,
        });
        const episodes = value.episodes.map((values) => ({ values }));
        return { drafted: { roster: value.roster, episodes, heardSound: false }, warning };
      };
    },
  };
}

/** `TRACER with Qwen for roster and observe; GPT-5 at high effort for propose, appraise and derive` */
function describeStages(stages: TracerSetup["stages"], sound: boolean | undefined): string {
  const groups = [...groupBy(TRACER_STAGES, (stage) => nameOf(stages[stage]))];
  const parts = groups.map(([name, own]) => (groups.length > 1 ? `${name} for ${list.format(own)}` : name));
  return `TRACER${sound ? ", hearing the sound," : ""} with ${parts.join("; ")}`;
}

async function tracer(project: Project, model: Model, options: DraftOptions): Promise<Drafter> {
  const { protocol, settings } = protocolOf(project);
  const others = new Map<string | undefined, Model>();
  for (const { modelId } of Object.values(options.stages ?? {})) {
    if (modelId !== undefined) others.set(modelId, await usableModel(modelId));
  }
  const stages = byStage((stage) => {
    const { modelId, effort = options.effort } = options.stages?.[stage] ?? {};
    return { model: others.get(modelId) ?? model, effort };
  });
  if (options.sound && !takesVideo(stages.observe.model)) {
    const message = `"${stages.observe.model.name}" cannot be sent video with sound. Have a Gemini model observe, or send frames.`;
    throw new ExpectedError("invalid", message);
  }
  const setup = { tracing: exchangeOf(protocol).tracing(settings, options.prompts), stages };
  const models = TRACER_STAGES.map((stage) => stages[stage].model);
  return {
    origin: {
      source: "model",
      author: [...new Set(models.map(({ name }) => name))].join(" + "),
      promptVersion: promptVersionOf(project, "tracer", options.prompts),
      recipe: describeStages(stages, options.sound),
    },
    concurrency: Math.max(...models.map(({ concurrency }) => concurrency)),
    estimate: (clips) => estimateTracerDrafts(setup, clips),
    prepare(askOf) {
      const atWork = tracerOf(setup, askOf);
      return async (clip, step) => {
        const trace = startTrace(atWork, step);
        const drafted = await draftByTracer(trace, clip);
        return { drafted, warning: [...trace.warnings][0] };
      };
    },
  };
}

/** A key that cannot be read is better refused at the start than halfway through a clip. */
async function usableModel(modelId: string): Promise<Model> {
  const model = await requireModel(modelId);
  connectionTo(model);
  return model;
}

export async function drafterOf(project: Project, modelId: string, options: DraftOptions): Promise<Drafter> {
  const model = await usableModel(modelId);
  if (options.method === "tracer") return tracer(project, model, options);
  if (options.sound || Object.keys(options.stages ?? {}).length > 0) {
    throw new ExpectedError(
      "invalid",
      "A single call has no stages and gets no sound. Those are for TRACER.",
    );
  }
  return singleCall(project, model, options);
}
