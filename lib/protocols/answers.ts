import type { ChangeOf, Edit } from "./edit";
import type { Field, Person } from "./field";
import { mapPeople, mapPeopleIn, mergedId } from "./roster";
import { fixesOf, type TrackFixes } from "./track-fixes";
import type { Annotation, Evidence, Verdict } from "./verdict";

/** Everything that one person has said about one item. */
export interface Answers {
  annotations: readonly Annotation[];
  /** The drafted roster, with this person's additions, names and merges. */
  roster: readonly Person[];
  trackFixes: readonly TrackFixes[];
  unsuitable: string | null;
}

export function sameEvidence(a: Evidence, b: Evidence): boolean {
  return a.start === b.start && a.end === b.end && a.text === b.text;
}

export function withEvidence(
  all: Annotation["evidence"],
  { field, evidence, cited }: ChangeOf<"evidence">,
): Annotation["evidence"] {
  const { [field]: before = [], ...rest } = all;
  const others = before.filter((other) => !sameEvidence(other, evidence));
  const after = cited ? [...others, evidence].sort((a, b) => a.start - b.start) : others;
  return after.length > 0 ? { ...rest, [field]: after } : rest;
}

function withPersonChange(
  roster: readonly Person[],
  change: ChangeOf<"addPerson" | "renamePerson" | "mergePerson">,
): readonly Person[] {
  if (change.type === "addPerson") {
    const { label, id = label } = change;
    return roster.some((person) => person.id === id) ? roster : [...roster, { id, label }];
  }
  if (change.type === "mergePerson" && change.into !== null && mergedId(roster, change.into) === change.id)
    return roster;
  const changed =
    change.type === "renamePerson" ? { label: change.label } : { mergedInto: change.into ?? undefined };
  return roster.map((person) => (person.id === change.id ? { ...person, ...changed } : person));
}

function withTrackChange(
  all: readonly TrackFixes[],
  change: ChangeOf<"fixLine" | "shiftTrack">,
): TrackFixes[] {
  const fixes = fixesOf(all, change.trackId);
  const others = all.filter((other) => other !== fixes);
  if (change.type === "shiftTrack") return [...others, { ...fixes, offset: change.offset }];
  const { line, cue } = change;
  const lines = [...fixes.lines.filter((fixed) => fixed.line !== line), ...(cue ? [{ line, cue }] : [])];
  return [...others, { ...fixes, lines }];
}

function changeAnnotation(
  answers: Answers,
  id: string,
  change: (annotation: Annotation) => Partial<Annotation>,
): Answers {
  return {
    ...answers,
    annotations: answers.annotations.map((each) => (each.id === id ? { ...each, ...change(each) } : each)),
  };
}

function newAnnotation(id: string): Annotation {
  return {
    id,
    key: "",
    draft: null,
    verdicts: {},
    versions: {},
    evidence: {},
    rejection: null,
    anchorPlayed: false,
  };
}

/** What an applied edit does. The browser shows edits through this before the server has seen them. */
export function applyEdit(answers: Answers, { id, change }: Edit): Answers {
  switch (change.type) {
    case "verdict":
      return changeAnnotation(answers, change.episodeId, ({ verdicts, versions }) => ({
        verdicts: { ...verdicts, [change.field]: change.verdict ?? undefined },
        versions: { ...versions, [change.field]: id },
      }));
    case "evidence":
      return changeAnnotation(answers, change.episodeId, ({ evidence }) => ({
        evidence: withEvidence(evidence, change),
      }));
    case "addEpisode":
      if (answers.annotations.some((annotation) => annotation.id === change.episodeId)) return answers;
      return { ...answers, annotations: [...answers.annotations, newAnnotation(change.episodeId)] };
    case "rejectEpisode":
      return changeAnnotation(answers, change.episodeId, () => ({ rejection: change.reason }));
    case "addPerson":
    case "renamePerson":
    case "mergePerson":
      return { ...answers, roster: withPersonChange(answers.roster, change) };
    case "fixLine":
    case "shiftTrack":
      return { ...answers, trackFixes: withTrackChange(answers.trackFixes, change) };
    case "unsuitable":
      return { ...answers, unsuitable: change.reason };
    case "activity":
      return change.anchorPlayed
        ? changeAnnotation(answers, change.episodeId, () => ({ anchorPlayed: true }))
        : answers;
    case "skip":
    case "submit":
      return answers;
  }
}

export function versionsIn({ annotations }: Answers): string[] {
  return annotations.flatMap(({ versions }) =>
    Object.values(versions).filter((version) => version !== undefined),
  );
}

/**
 * The answers as they read once merged people are one. A merge is applied here, not written into verdicts, so that
 * it passes no draft as checked and can be undone.
 */
export function withMerges(answers: Answers, fields: readonly Field[]): Answers {
  const { roster } = answers;
  if (roster.every((person) => person.mergedInto === undefined)) return answers;
  const replace = (id: string): string => mergedId(roster, id);
  const mapVerdict = (field: Field, verdict: Verdict | undefined): Verdict | undefined =>
    verdict && "value" in verdict ? { ...verdict, value: mapPeople(field, verdict.value, replace) } : verdict;
  const annotations = answers.annotations.map((annotation) => ({
    ...annotation,
    draft: annotation.draft && mapPeopleIn(fields, annotation.draft, replace),
    verdicts: Object.fromEntries(
      fields.map((field) => [field.key, mapVerdict(field, annotation.verdicts[field.key])]),
    ),
  }));
  return { ...answers, annotations, roster: roster.filter((person) => person.mergedInto === undefined) };
}
