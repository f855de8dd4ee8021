import { sameEvidence } from "../answers";
import type { Field, FieldValue, Values } from "../field";
import type { Origin, Origins } from "../submitted";
import { sameValue } from "../value";
import type { Annotation, Evidence } from "../verdict";
import { agreeOn, type EpisodeComparison } from "./compare-episode";
import type { Comparison } from "./compare";
import { readPoint } from "./points";

export interface Provenance {
  draft: Values | null;
  /** By voice. The voice of what was verified before has none. */
  userIds: ReadonlyMap<string, string>;
  /** By field: the lead who ruled on it. */
  ruledBy: ReadonlyMap<string, string>;
  earlier: { values: Values; origins: Origins } | undefined;
}

function againstDraft(drafted: FieldValue | undefined, value: FieldValue): Origin["verdict"] {
  if (drafted === undefined) return "added";
  return sameValue(drafted, value) ? "accepted" : "corrected";
}

/** Whose each value of a settled episode is, and the evidence that they gave for it. */
export function creditFor(
  { values, keepers }: EpisodeComparison,
  fields: readonly Field[],
  { draft, userIds, ruledBy, earlier }: Provenance,
): { origins: Origins; evidence: Annotation["evidence"] } {
  const origins: Origins = {};
  const evidence: Record<string, Evidence[]> = {};
  for (const field of fields) {
    const { key } = field;
    const value = values[key];
    if (value === undefined) continue;
    const givers = Array.from(keepers).filter(([, said]) => agreeOn(field, said.values[key], value));
    const people = givers.flatMap(([voiceId]) => userIds.get(voiceId) ?? []);
    const stoodBefore = people.length < givers.length && sameValue(earlier?.values[key], value);
    const before = stoodBefore ? earlier?.origins[key] : undefined;
    const isUnaided = givers.length > 0 && givers.every(([, said]) => said.verdicts[key]?.kind === "added");
    origins[key] = {
      verdict: isUnaided ? "added" : againstDraft(draft?.[key], value),
      ...before,
      userIds: [...new Set([...(before?.userIds ?? []), ...people])],
      adjudicatedBy: ruledBy.get(key) ?? before?.adjudicatedBy,
    };
    const cited = givers.flatMap(([, said]) => said.evidence[key] ?? []);
    const distinct = cited.filter(
      (each, index) => cited.findIndex((other) => sameEvidence(each, other)) === index,
    );
    if (distinct.length > 0) evidence[key] = distinct.sort((a, b) => a.start - b.start);
  }
  return { origins, evidence };
}

const WEIGHTS: Partial<Record<string, number>> = { suitable: 20, kept: 8 };
const LABEL_WEIGHT = 3;

/** For the order of the queue. Two texts hardly ever match word for word, so they weigh least. */
export function severityOf({ item, episodes }: Comparison, fields: readonly Field[]): number {
  const labels = fields
    .filter(({ kind }) => ["choice", "set", "person"].includes(kind))
    .map(({ key }) => key);
  return [item, ...episodes]
    .flatMap(({ disputed }) => disputed.map(readPoint))
    .reduce(
      (sum, { topic, field = "" }) => sum + (WEIGHTS[topic] ?? (labels.includes(field) ? LABEL_WEIGHT : 1)),
      0,
    );
}
