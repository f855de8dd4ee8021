import { ExpectedError } from "@/lib/platform/errors";
import { RepliesUnusable } from "@/lib/platform/models/ask";
import type { JsonObject } from "@/lib/protocols/protocol";
import type { Observation, Reasoning } from "@/lib/protocols/reasoning";
import type { AskedLine, Scene } from "@/lib/protocols/tracing";
import { startTrace, type Trace, type TracedCall } from "./consult";
import type { TracedClip } from "./pictures";
import { appraiseAndDerive, observe } from "./stages";
import type { Tracer } from "./tracer";

export interface TracedAnswer {
  /** In the shape of the line's template. Null where the model's replies could not be used, which is a parse failure. */
  answer: JsonObject | null;
  observations: readonly Observation[];
  reasoning: Reasoning | null;
  /** Why there is no answer, or else the rules of citing that stayed broken. */
  faults: string[];
  warnings: string[];
  /** Every call that led to it, in order, Observe's among them. */
  calls: TracedCall[];
}

/**
 * Answers the questions on one clip. `lines` are all of them, since they name its people; each is then answered on
 * its own, and knows nothing else of the others. The clip is observed once, when the first is asked.
 *
 * Throws CallFailed where a provider gave no reply, or where the clip could not be observed.
 */
export function answererFor(
  tracer: Tracer,
  clip: TracedClip,
  lines: readonly AskedLine[],
  step: Pick<Trace, "signal" | "note">,
): (line: AskedLine) => Promise<TracedAnswer> {
  const { tracing } = tracer;
  const roster = tracing.peopleNamedIn(lines);
  const observing = startTrace(tracer, step);
  let observed: Promise<Scene> | undefined;

  return async (line) => {
    const inquiry = tracing.inquiryOf(line, roster, clip.duration);
    if ("fault" in inquiry) throw new ExpectedError("invalid", inquiry.fault);
    const scene = await (observed ??= observe(observing, clip, roster));
    const trace = { ...observing, calls: [...observing.calls], warnings: new Set(observing.warnings) };
    const record = (): Pick<TracedAnswer, "observations" | "warnings" | "calls"> => ({
      observations: scene.observations,
      warnings: [...trace.warnings],
      calls: trace.calls,
    });
    try {
      const { appraisals, derivation } = await appraiseAndDerive(trace, scene, inquiry);
      return {
        answer: tracing.answerOf(line, derivation),
        reasoning: {
          appraisals,
          conclusions: derivation.conclusions,
          flags: tracing.flagsOf(derivation, clip.cues),
        },
        faults: derivation.faults.map(({ message }) => message),
        ...record(),
      };
    } catch (error) {
      if (!(error instanceof RepliesUnusable)) throw error;
      return { answer: null, reasoning: null, faults: [error.message], ...record() };
    }
  };
}
