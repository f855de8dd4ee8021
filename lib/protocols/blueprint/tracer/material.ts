import { languageName } from "@/lib/protocols/language";
import {
  fillPrompt,
  type Prompt,
  type PromptDefinition,
  type PromptOverrides,
} from "@/lib/protocols/prompt-text";
import type { ProtocolSettings } from "@/lib/protocols/protocol";
import type { Observation } from "@/lib/protocols/reasoning";
import { oneLine } from "../wording";

/** A project's say in how the calls are worded. */
export interface Phrasing {
  settings: ProtocolSettings;
  overrides: PromptOverrides;
}

export const ONE_OBJECT = "Reply with one JSON object and nothing else:";

export function promptOf(
  { key, builtIn }: PromptDefinition,
  { settings, overrides }: Phrasing,
  values: Readonly<Record<string, string>>,
): Prompt {
  return fillPrompt(overrides[key] ?? builtIn, {
    language: languageName(settings.answerLanguage),
    ...values,
  });
}

export function linesOf(lines: readonly string[]): string {
  return lines.length > 0 ? lines.map(oneLine).join("\n") : "(none)";
}

export function secondsOf({ start, end }: { start: number; end: number }): string {
  return `${start.toFixed(1)}–${end.toFixed(1)} s`;
}

export function describeObservations(observations: readonly Observation[]): string {
  return linesOf(
    observations.map((seen) => {
      const present = seen.people.length > 0 ? `; ${seen.people.join(", ")}` : "";
      return `${seen.id} (${secondsOf(seen)}${present}): ${seen.text}`;
    }),
  );
}
