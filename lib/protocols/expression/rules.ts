import { fieldsOf, labelOf, type Values } from "../field";
import type { EpisodeContext, Finding, Fix, Protocol } from "../protocol";
import { errorOn } from "../study-protocol";
import type { Evidence } from "../verdict";
import { CARRIER, CARRIER_OPTIONS, FORM, INTENSITY, INTENSITY_OPTIONS, MATCH, NO, YES } from "./fields";

/** The fields that depend on the match, each with the one answer that goes with no match. */
const DEPENDENTS = [
  { key: CARRIER, name: "main carrier", unmatched: "none", options: CARRIER_OPTIONS },
  { key: INTENSITY, name: "intensity", unmatched: "not_match", options: INTENSITY_OPTIONS },
];

/** What happens at some moment. Lighting, colour, composition, scene and timing are qualities of the whole video. */
const MOMENTARY: readonly string[] = [MATCH, "C1", "C2", "V4", "A1", "X2"];

/** A player's idea of the end differs from the container's by a frame or two. */
const END_TOLERANCE_SECONDS = 0.25;

/** Whether a person must give a time range for this field, as it is answered. What is absent has no time. */
function needsEvidence(fieldKey: string, values: Values): boolean {
  if (fieldKey === INTENSITY) return values[MATCH] === YES && values[INTENSITY] !== undefined;
  return MOMENTARY.includes(fieldKey) && values[fieldKey] === YES;
}

export function liesInside({ start, end }: Evidence, duration = Infinity): boolean {
  return start >= 0 && start <= end && end <= duration + END_TOLERANCE_SECONDS;
}

function contradictions(values: Values): Finding[] {
  const match = values[MATCH];
  return DEPENDENTS.flatMap(({ key, name, unmatched, options }) => {
    const value = values[key];
    if (match === undefined || value === undefined || (value === unmatched) === (match === NO)) return [];
    const label = labelOf(options, unmatched);
    if (match === YES)
      return [errorOn(key, "match_denied", `With a match, the ${name} cannot be "${label}".`)];
    const finding = errorOn(key, "match_implied", `Without a match, the ${name} is "${label}".`);
    return [{ ...finding, fixes: [{ label: `Use ${label}`, changes: { [key]: unmatched } }] }];
  });
}

function evidenceFaults(values: Values, { evidence, duration }: EpisodeContext): Finding[] {
  if (!evidence) return [];
  return fieldsOf(FORM).flatMap(({ key, label }) => {
    const ranges = evidence[key] ?? [];
    if (key === INTENSITY && values[MATCH] === NO && ranges.length > 0) {
      return [
        errorOn(key, "evidence_forbidden", "Without a match, the intensity has no time range. Remove it."),
      ];
    }
    if (ranges.length === 0 && needsEvidence(key, values)) {
      return [errorOn(key, "evidence_missing", `${label} needs the time range that shows it.`)];
    }
    if (ranges.every((range) => liesInside(range, duration))) return [];
    return [errorOn(key, "evidence_outside", `${label} has a time range that is not inside the video.`)];
  });
}

export function checkRating(values: Values, context: EpisodeContext): Finding[] {
  return [...contradictions(values), ...evidenceFaults(values, context)];
}

export const narrowByMatch: Protocol["narrow"] = (fieldKey, values) => {
  const dependent = DEPENDENTS.find(({ key }) => key === fieldKey);
  if (!dependent || values[MATCH] === undefined) return undefined;
  const isMatch = values[MATCH] === YES;
  return {
    lead: isMatch ? "With a match" : "Without a match",
    options: dependent.options.filter(({ id }) => (id !== dependent.unmatched) === isMatch),
  };
};

/** An answer to any of the first stage's three fields settles whether there is a match. */
export function followMatch(fieldKey: string, values: Values): Fix["changes"] {
  const changed = DEPENDENTS.find(({ key }) => key === fieldKey);
  if (fieldKey !== MATCH && (!changed || values[fieldKey] === undefined)) return {};
  const isUnmatched = changed ? values[fieldKey] === changed.unmatched : values[MATCH] === NO;
  const changes: Record<string, string | null> = {};
  const match = isUnmatched ? NO : YES;
  if (changed && values[MATCH] !== match) changes[MATCH] = match;
  for (const { key, unmatched } of DEPENDENTS) {
    if ((values[key] === unmatched) !== isUnmatched) changes[key] = isUnmatched ? unmatched : null;
  }
  return changes;
}
