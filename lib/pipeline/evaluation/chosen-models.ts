import type { Model, Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError, isExpectedError } from "@/lib/platform/errors";
import { ffmpegMissing, hasFfmpeg } from "@/lib/platform/media/ffmpeg";
import { connectionTo } from "@/lib/platform/models/connection";
import { limitsOf, type ModelOptions } from "@/lib/platform/models/limits";
import type { Protocol } from "@/lib/protocols/protocol";
import { scoringOf } from "@/lib/protocols/scoring";
import { requireModel } from "../models/models";
import { takesVideo } from "../models/video-part";
import { protocolOf } from "../projects";
import { type Answerer, type AnswerSetup, hasFrames, hasPicture } from "./answerer";
import { direct } from "./direct";
import type { EvaluationOrder } from "./order";
import type { EvaluationView } from "./results";
import type { ChosenModel, Judge, ModelSettings } from "./settings";
import { throughTracer } from "./through-tracer";

const ANSWERERS: Readonly<Record<EvaluationOrder["method"], Answerer>> = { direct, tracer: throughTracer };

export function chosen({ id, name, modelId, options }: Model): ChosenModel {
  return { id, name, modelId, temperature: fromJson<ModelOptions>(options).temperature };
}

/** Its name here may change; what answers may not. */
export function isSameModel(a: ChosenModel | null | undefined, b: ChosenModel | null | undefined): boolean {
  return a?.id === b?.id && a?.modelId === b?.modelId && a?.temperature === b?.temperature;
}

/** Refuses a model that has been removed or pointed elsewhere, since one evaluation never mixes two. */
export async function requireUnchanged(before: ChosenModel): Promise<Model> {
  const model = await requireModel(before.id).catch((error: unknown) => {
    throw isExpectedError(error)
      ? new ExpectedError("conflict", `"${before.name}" has been removed.`)
      : error;
  });
  if (!isSameModel(before, chosen(model))) {
    const message = `The model id or the temperature of "${model.name}" has changed since this began. Put it back, or begin anew.`;
    throw new ExpectedError("conflict", message);
  }
  // A key that cannot be read is better refused here than in a run that stops.
  connectionTo(model);
  return model;
}

export async function judgeOf(protocol: Protocol, modelId: string): Promise<Judge> {
  const model = await requireModel(modelId);
  return { name: model.name, model: chosen(model), promptVersion: scoringOf(protocol).judge.promptVersion };
}

function faultIn(order: EvaluationOrder, watcher: Model): string | undefined {
  const { method, evidence, frames } = order;
  const { maxImages } = limitsOf(watcher.provider, fromJson<ModelOptions>(watcher.options), 0);
  if (method === "direct" && (order.observerId ?? order.observerEffort))
    return "Only TRACER has an observer.";
  if (method === "tracer" && order.enforceShape)
    return "TRACER always keeps to its shapes, so that is no setting of it.";
  if (evidence === "video" && !takesVideo(watcher)) {
    return `Only Gemini takes video. Give "${watcher.name}" frames instead.`;
  }
  if (frames === undefined) return undefined;
  if (!hasFrames(evidence))
    return `With the evidence "${evidence}" no frames are sent, so there is no frame count.`;
  return frames > maxImages ? `"${watcher.name}" takes at most ${maxImages} frames.` : undefined;
}

/** All that shapes the answers to an order. What has no effect is left out, so that like orders give like settings. */
export async function settingsOf(protocol: Protocol, order: EvaluationOrder): Promise<ModelSettings> {
  const { method, evidence, effort, observerEffort, enforceShape } = order;
  const model = await requireModel(order.modelId);
  const watcher = await requireModel(order.observerId ?? model.id);
  const fault = faultIn(order, watcher);
  if (fault) throw new ExpectedError("invalid", fault);

  const frames = order.frames ?? (method === "direct" ? watcher.frameCount : null);
  const limits = limitsOf(watcher.provider, fromJson<ModelOptions>(watcher.options), frames ?? Infinity);
  return {
    model: chosen(model),
    observer: watcher.id === model.id ? undefined : chosen(watcher),
    evidence,
    frames: hasFrames(evidence) ? frames : 0,
    frameSize: hasFrames(evidence) ? Math.min(watcher.frameSize, limits.maxImageSize) : 0,
    effort,
    observerEffort,
    enforceShape,
    promptVersion: ANSWERERS[method].promptVersion(protocol),
  };
}

/** How an evaluation's models answer. Undefined where its answers come from a file or from people. */
export async function answeringOf(
  project: Project,
  { method, settings: stored }: Pick<EvaluationView, "method" | "settings">,
): Promise<{ answerer: Answerer; setup: AnswerSetup } | undefined> {
  if (method !== "direct" && method !== "tracer") return undefined;
  const settings = stored as ModelSettings;
  const { protocol, settings: language } = protocolOf(project);
  const answerer = ANSWERERS[method];
  if (answerer.promptVersion(protocol) !== settings.promptVersion) {
    const message =
      "This evaluation began with the prompts of another version of Undertone. Begin a new one.";
    throw new ExpectedError("conflict", message);
  }
  if (hasPicture(settings.evidence) && !hasFfmpeg()) throw ffmpegMissing();
  const model = await requireUnchanged(settings.model);
  const observer = settings.observer ? await requireUnchanged(settings.observer) : model;
  return { answerer, setup: { protocol, language, settings, model, observer } };
}
