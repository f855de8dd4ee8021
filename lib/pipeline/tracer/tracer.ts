import pLimit from "p-limit";
import type { Model } from "@/lib/platform/database/generated/client";
import type { Ask } from "@/lib/platform/models/ask";
import type { Effort } from "@/lib/platform/models/effort";
import { TRACER_STAGES, type TracerStage, type Tracing } from "@/lib/protocols/tracing";

export interface StageModel {
  model: Model;
  /** Without one, the model's own default. */
  effort?: Effort;
}

export interface TracerSetup {
  tracing: Tracing;
  stages: Readonly<Record<TracerStage, StageModel>>;
}

/** One run's use of TRACER. */
export interface Tracer extends TracerSetup {
  askOf: (model: Model) => Ask;
}

export function byStage<T>(valueOf: (stage: TracerStage) => T): Record<TracerStage, T> {
  return Object.fromEntries(TRACER_STAGES.map((stage) => [stage, valueOf(stage)])) as Record<TracerStage, T>;
}

/** The paper's arrangement: one model looks, and one reasons over what it reports. */
export function observerAndReasoner(observer: StageModel, reasoner: StageModel): TracerSetup["stages"] {
  return { roster: observer, observe: observer, propose: reasoner, appraise: reasoner, derive: reasoner };
}

/** `askOf` is called once a model, and each model is kept to its own limit on calls at once. */
export function tracerOf(setup: TracerSetup, askOf: (model: Model) => Ask): Tracer {
  const askers = new Map<string, Ask>();
  function limitedAskOf(model: Model): Ask {
    const ask = askOf(model);
    const limit = pLimit(model.concurrency);
    const limited: Ask = (question) => limit(() => ask(question));
    askers.set(model.id, limited);
    return limited;
  }
  return { ...setup, askOf: (model) => askers.get(model.id) ?? limitedAskOf(model) };
}
