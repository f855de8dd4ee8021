import type { JSONSchema7 } from "ai";
import { z } from "zod";
import { RepliesUnusable } from "@/lib/platform/models/ask";
import { CallFailed } from "@/lib/platform/models/back-off";
import type { ModelRequest, Part } from "@/lib/platform/models/request";
import type { Query, TracerStage, Usable } from "@/lib/protocols/tracing";
import type { Tracer } from "./tracer";

/** One call as it was sent and answered. Pictures and video stand in the prompt as `[image]` and `[video]`. */
export interface TracedCall {
  stage: TracerStage;
  /** The model's name. */
  model: string;
  system: string;
  prompt: string;
  reply: string;
}

/** One piece of work by a tracer. Each stage adds its calls and its warnings to it. */
export interface Trace {
  tracer: Tracer;
  signal: AbortSignal;
  note: (text: string | null) => Promise<void>;
  calls: TracedCall[];
  warnings: Set<string>;
}

export function startTrace(tracer: Tracer, { signal, note }: Pick<Trace, "signal" | "note">): Trace {
  return { tracer, signal, note, calls: [], warnings: new Set() };
}

export function requestOf(
  { system, user, schema }: Query<unknown>,
  pictures: readonly Part[] = [],
): ModelRequest {
  const { $schema, ...shape } = z.toJSONSchema(schema, { target: "draft-7" });
  return { system, parts: [...pictures, { text: user }], schema: shape as JSONSchema7 };
}

function wordsOf(part: Part): string {
  if ("text" in part) return part.text;
  return "jpeg" in part ? "[image]" : "[video]";
}

async function askOnce<T>(
  { tracer, signal, note, calls, warnings }: Trace,
  stage: TracerStage,
  query: Query<T>,
  request: ModelRequest,
): Promise<Usable<T> & { json: unknown }> {
  const { model, effort } = tracer.stages[stage];
  try {
    const { value, warning } = await tracer.askOf(model)({
      request: { ...request, effort },
      signal,
      note,
      heard({ system, parts }, { text: reply }) {
        calls.push({ stage, model: model.name, system, prompt: parts.map(wordsOf).join("\n"), reply });
      },
      read(json) {
        const reading = query.read(json);
        return "fault" in reading ? reading : { value: { ...reading, json } };
      },
    });
    if (warning) warnings.add(`${model.name}: ${warning}`);
    return value;
  } catch (error) {
    if (error instanceof CallFailed) error.message = `At the ${stage} stage, ${model.name}: ${error.message}`;
    throw error;
  }
}

function withFlawsNamed(request: ModelRequest, json: unknown, flaws: readonly string[]): ModelRequest {
  const text = [
    `You replied:\n${JSON.stringify(json)}`,
    `That reply has these faults:\n${flaws.map((flaw) => `- ${flaw}`).join("\n")}`,
    "Put them right, and reply again with the whole JSON object.",
  ].join("\n\n");
  return { ...request, parts: [...request.parts, { text }] };
}

/**
 * Makes one of a stage's calls, or finds its stored reply. A flawed reply is asked for once more with its flaws
 * named, and the one with fewer is kept. Throws CallFailed where there is none to keep.
 */
export async function consult<T>(
  trace: Trace,
  stage: TracerStage,
  query: Query<T>,
  pictures: readonly Part[] = [],
): Promise<T> {
  const request = requestOf(query, pictures);
  const first = await askOnce(trace, stage, query, request);
  if (first.flaws.length === 0) return first.value;
  try {
    const second = await askOnce(trace, stage, query, withFlawsNamed(request, first.json, first.flaws));
    return second.flaws.length <= first.flaws.length ? second.value : first.value;
  } catch (error) {
    if (error instanceof RepliesUnusable) return first.value;
    throw error;
  }
}
