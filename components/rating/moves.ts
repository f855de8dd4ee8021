import type { Intent } from "@/lib/client/undo";
import { type Field, fieldsOf, type FieldValue, type Option, type Values } from "@/lib/protocols/field";
import type { EpisodeContext, Finding, Fix, Protocol } from "@/lib/protocols/protocol";
import { completeStages, stageIndexOf } from "@/lib/protocols/steps";
import { sameValue } from "@/lib/protocols/value";
import { type Annotation, type Evidence, verdictFor, workingValues } from "@/lib/protocols/verdict";

/** One rater's form on one video, as it stands. */
export interface Rated {
  protocol: Protocol;
  context: EpisodeContext;
  annotation: Annotation;
}

export function fieldsIn({ protocol, context }: Rated): Field[] {
  return fieldsOf(protocol.form(context.settings));
}

export function valuesIn(rated: Rated): Values {
  return workingValues(fieldsIn(rated), rated.annotation);
}

export function findingsIn(
  rated: Rated,
  values = valuesIn(rated),
  evidence = rated.annotation.evidence,
): Finding[] {
  return rated.protocol.check(values, { ...rated.context, evidence });
}

export function errorOf(findings: readonly Finding[], key: string): Finding | undefined {
  return findings.find(({ severity, field }) => severity === "error" && field === key);
}

/** Those that the other answers leave, and whatever is chosen, so that a contradiction can be seen. */
export function optionsFor({ protocol, context }: Rated, field: Field, values: Values): readonly Option[] {
  if (field.kind !== "choice" && field.kind !== "set") return [];
  const left = protocol.narrow(field.key, values, context.settings)?.options ?? field.options;
  return [
    ...left,
    ...field.options.filter(({ id }) => id === values[field.key] && !left.some((each) => each.id === id)),
  ];
}

/** In a form of steps, a later stage is out of reach until those before it are complete. */
export function reachableFields(rated: Rated): Field[] {
  const { protocol, context, annotation } = rated;
  if (!protocol.procedure.isInSteps) return fieldsIn(rated);
  const form = protocol.form(context.settings);
  const complete = completeStages(protocol, annotation, context);
  return fieldsOf(form).filter(({ key }) => stageIndexOf(form, key) <= complete);
}

export function citing(
  { annotation }: Rated,
  field: string,
  ranges: readonly Evidence[],
  cited: boolean,
): Intent[] {
  return ranges.map((evidence) => ({ type: "evidence", episodeId: annotation.id, field, evidence, cited }));
}

/** Sets these values, and takes away the time ranges that a new value does not allow. */
export function changing(rated: Rated, changes: Fix["changes"]): Intent[] {
  const { annotation } = rated;
  const before = valuesIn(rated);
  const changed = fieldsIn(rated).filter(
    ({ key }) => key in changes && !sameValue(before[key], changes[key] ?? undefined),
  );
  const after = {
    ...before,
    ...Object.fromEntries(changed.map(({ key }) => [key, changes[key] ?? undefined])),
  };
  const findings = findingsIn(rated, after);

  return changed.flatMap(({ key }): Intent[] => {
    const { [key]: ranges = [], ...otherRanges } = annotation.evidence;
    const areAtFault = errorOf(findings, key) && !errorOf(findingsIn(rated, after, otherRanges), key);
    return [
      { type: "verdict", episodeId: annotation.id, field: key, verdict: verdictFor(undefined, after[key]) },
      ...(areAtFault ? citing(rated, key, ranges, false) : []),
    ];
  });
}

/** An answer, with whatever follows from it. */
export function answering(rated: Rated, key: string, value: FieldValue | undefined): Intent[] {
  const following =
    value === undefined
      ? {}
      : rated.protocol.follow(key, { ...valuesIn(rated), [key]: value }, rated.context.settings);
  return changing(rated, { ...following, [key]: value ?? null });
}

/** The next field that is empty or at fault, or else an earlier one at fault. Null once the form can be handed in. */
export function nextDue(rated: Rated, after: string | null): string | null {
  const keys = reachableFields(rated).map(({ key }) => key);
  const values = valuesIn(rated);
  const findings = findingsIn(rated, values);
  const later = keys.slice(after === null ? 0 : keys.indexOf(after) + 1);
  return (
    later.find((key) => values[key] === undefined || errorOf(findings, key)) ??
    keys.find((key) => errorOf(findings, key)) ??
    null
  );
}

/** The range between two presses. A looping video may have begun again between them, which ends it at its end. */
export function rangeBetween(
  from: number,
  to: number,
  { duration, isPlaying }: { duration: number; isPlaying: boolean },
): Evidence {
  const [start, end] = to < from && isPlaying ? [from, duration] : [Math.min(from, to), Math.max(from, to)];
  const within = (time: number): number => Math.max(0, Math.min(time, duration));
  // Outwards, so that the range holds both moments, and two presses on one frame mark more than an instant.
  return { start: within(Math.floor(start * 10) / 10), end: within(Math.floor(end * 10 + 1) / 10) };
}
