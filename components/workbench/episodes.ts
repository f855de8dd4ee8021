import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import type { Answers } from "@/lib/protocols/answers";
import type { Field, FieldValue, Values } from "@/lib/protocols/field";
import type { EpisodeContext, EpisodeSummary, Finding, Protocol } from "@/lib/protocols/protocol";
import { isShown } from "@/lib/protocols/readiness";
import type { FieldFlag } from "@/lib/protocols/reasoning";
import {
  type Annotation,
  unjudgedFields,
  type Verdict,
  verdictFor,
  workingValues,
} from "@/lib/protocols/verdict";

/** An episode with what the protocol makes of it as it stands. */
export interface Episode extends Annotation {
  number: number;
  values: Values;
  summary: EpisodeSummary;
  findings: Finding[];
  unjudged: Field[];
}

interface Reading {
  protocol: Protocol;
  fields: readonly Field[];
  context: EpisodeContext;
  drafter: AssignmentView["drafter"];
  reasoning: AssignmentView["reasoning"];
}

/** A flag is about the draft, so a verdict ends it. Where the rules already doubt a quotation, once is enough. */
function flagsAsFindings(
  flags: readonly FieldFlag[],
  unjudged: readonly Field[],
  found: readonly Finding[],
): Finding[] {
  return flags
    .filter(({ field }) => unjudged.some(({ key }) => key === field))
    .filter(({ field, kind }) => kind !== "misquoted" || !found.some((finding) => finding.field === field))
    .map(({ field, kind, message }) => ({ severity: "warning", code: kind, field, message, fixes: [] }));
}

export function episodesOf(
  answers: Answers,
  { protocol, fields, context, drafter, reasoning }: Reading,
): Episode[] {
  return answers.annotations.filter(isShown).map((annotation, index) => {
    const values = workingValues(fields, annotation);
    const unjudged = unjudgedFields(fields, annotation);
    const draftedWithoutSound = drafter?.heardSound === false ? unjudged.map(({ key }) => key) : [];
    const findings = protocol.check(values, { ...context, draftedWithoutSound });
    const flags = reasoning?.byEpisode[annotation.id]?.flags ?? [];
    return {
      ...annotation,
      number: index + 1,
      values,
      unjudged,
      findings: [...findings, ...flagsAsFindings(flags, unjudged, findings)],
      summary: protocol.summarize(values, context),
    };
  });
}

export function verdictWith(
  episode: Annotation,
  field: Field,
  value: FieldValue | undefined,
): Verdict | null {
  return verdictFor(episode.draft?.[field.key], value);
}
