import type { FieldValue } from "../field";

/** A review has parts, each verified on its own: the item as a whole, and each episode by its id. */
export const WHOLE_ITEM = "item";

/**
 * What a ruling's value means on each kind of point:
 * - `suitable`, `kept`: why not; null where it is.
 * - `people`, `subtitles`: the voice whose changes win where they clash.
 * - `same`: the episode that this one is merged into; null where they are two.
 * - `verified`: nothing. The ruling itself says that a lead has passed the part.
 */
export type Topic = "suitable" | "people" | "subtitles" | "kept" | "same" | "verified";

export interface Choice {
  value: FieldValue | null;
}

/** By point. */
export type Choices = Readonly<Partial<Record<string, Choice>>>;

export function pointOn(part: string, topic: Topic): string {
  return `${part}/${topic}`;
}

export function fieldPoint(episodeId: string, field: string): string {
  return `${episodeId}/field/${field}`;
}

export function readPoint(point: string): { part: string; topic: string; field: string | undefined } {
  const [part = "", topic = "", field] = point.split("/");
  return { part, topic, field };
}

/** A change to a part takes its pass away, so that nothing is verified unseen. Undefined takes a ruling back. */
export function withChoice(choices: Choices, point: string, choice: Choice | undefined): Choices {
  const passed = pointOn(readPoint(point).part, "verified");
  const others = Object.entries(choices).filter(([other]) => other !== point && other !== passed);
  return { ...Object.fromEntries(others), ...(choice && { [point]: choice }) };
}
