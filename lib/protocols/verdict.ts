import type { Field, FieldValue, Values } from "./field";
import { sameValue } from "./value";

/** A person's word on one field, against the draft that they saw. No verdict means not looked at. */
export type Verdict =
  | { kind: "accepted" }
  | { kind: "rejected" }
  | { kind: "corrected" | "added"; value: FieldValue };

/** A stretch of the clip that a field rests on. With text, it is a subtitle line. */
export interface Evidence {
  start: number;
  end: number;
  text?: string;
}

/** One person's work on one episode. */
export interface Annotation {
  id: string;
  key: string;
  /** Null for an episode that a person added. */
  draft: Values | null;
  verdicts: Readonly<Partial<Record<string, Verdict>>>;
  /** By field: the id of the edit that last set it. */
  versions: Readonly<Partial<Record<string, string>>>;
  evidence: Readonly<Partial<Record<string, readonly Evidence[]>>>;
  rejection: string | null;
  anchorPlayed: boolean;
}

/** The verdict that leaves a field holding `value`; null where there was nothing and is nothing. */
export function verdictFor(drafted: FieldValue | undefined, value: FieldValue | undefined): Verdict | null {
  if (drafted === undefined) return value === undefined ? null : { kind: "added", value };
  if (value === undefined) return { kind: "rejected" };
  return sameValue(drafted, value) ? { kind: "accepted" } : { kind: "corrected", value };
}

export function valueUnder(verdict: Verdict, drafted: FieldValue | undefined): FieldValue | undefined {
  if (verdict.kind === "accepted") return drafted;
  return verdict.kind === "rejected" ? undefined : verdict.value;
}

export function sameVerdict(a: Verdict | null, b: Verdict | null): boolean {
  if (!a || !b) return a === b;
  return a.kind === b.kind && sameValue(valueUnder(a, undefined), valueUnder(b, undefined));
}

function collect(fields: readonly Field[], annotation: Annotation, unjudged: Values | null): Values {
  const values: Record<string, FieldValue> = {};
  for (const { key } of fields) {
    const verdict = annotation.verdicts[key];
    const value = verdict ? valueUnder(verdict, annotation.draft?.[key]) : unjudged?.[key];
    if (value !== undefined) values[key] = value;
  }
  return values;
}

/** What is on screen: verdicts where there are any, the draft elsewhere. */
export function workingValues(fields: readonly Field[], annotation: Annotation): Values {
  return collect(fields, annotation, annotation.draft);
}

/** What the person has vouched for. A drafted field with no verdict is never among them. */
export function judgedValues(fields: readonly Field[], annotation: Annotation): Values {
  return collect(fields, annotation, null);
}

export function unjudgedFields(fields: readonly Field[], { draft, verdicts }: Annotation): Field[] {
  return fields.filter(({ key }) => draft?.[key] !== undefined && !verdicts[key]);
}
