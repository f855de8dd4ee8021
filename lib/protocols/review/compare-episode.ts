import type { Field, FieldValue, Values } from "../field";
import type { SubmittedEpisode } from "../submitted";
import { asList, sameValue } from "../value";
import { type Choices, fieldPoint, pointOn, readPoint } from "./points";

/** Each voice's word on one episode, by the voice's id. A voice that did not add an episode has none. */
export type Sayings = ReadonlyMap<string, SubmittedEpisode | undefined>;

export interface EpisodeComparison {
  id: string;
  /** Of the voices that keep it. */
  keepers: ReadonlyMap<string, SubmittedEpisode>;
  /** Why it is left out. Null where it is kept, as it is until a dispute over that is settled. */
  rejection: string | null;
  /** What everyone gave, or the lead chose. A field that is still in dispute is empty. */
  values: Values;
  /** The points on which voices differ, and those of them that have no ruling yet. */
  disputed: string[];
  unsettled: string[];
  /** Whether a lead has ruled on any point of it. */
  isRuled: boolean;
}

/** The order of a set says which label is the main one; the order of people says nothing. */
export function agreeOn(field: Field, a: FieldValue | undefined, b: FieldValue | undefined): boolean {
  return field.kind === "people" ? sameValue(asList(a).toSorted(), asList(b).toSorted()) : sameValue(a, b);
}

export function reasonIn(choices: Choices, point: string): string | null | undefined {
  const value = choices[point]?.value;
  return typeof value === "string" || value === null ? value : undefined;
}

export function compareEpisode(
  id: string,
  sayings: Sayings,
  fields: readonly Field[],
  choices: Choices,
): EpisodeComparison {
  const keepers = new Map<string, SubmittedEpisode>();
  for (const [voiceId, said] of sayings) if (said?.rejection === null) keepers.set(voiceId, said);
  const kept = pointOn(id, "kept");
  const disputed = keepers.size > 0 && keepers.size < sayings.size ? [kept] : [];
  const theirReason = Array.from(sayings.values()).find((said) => said?.rejection)?.rejection ?? "Left out.";
  const rejection = keepers.size === 0 ? theirReason : (reasonIn(choices, kept) ?? null);

  const values: Record<string, FieldValue> = {};
  for (const field of rejection === null ? fields : []) {
    const point = fieldPoint(id, field.key);
    const [first, ...others] = Array.from(keepers.values(), (said) => said.values[field.key]);
    const isAgreed = others.every((other) => agreeOn(field, first, other));
    if (!isAgreed) disputed.push(point);
    const value = choices[point] ? choices[point].value : isAgreed && first;
    if (value) values[field.key] = value;
  }
  const topics = Object.keys(choices).map(readPoint);
  return {
    id,
    keepers,
    rejection,
    values,
    disputed,
    unsettled: disputed.filter((point) => !choices[point]),
    isRuled: topics.some(({ part, topic }) => part === id && (topic === "kept" || topic === "field")),
  };
}
