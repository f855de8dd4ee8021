import type { DraftRun } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import type { ProtocolExchange } from "@/lib/protocols/exchange";
import { type Field, type FieldValue, labelOf, type Person, type Values } from "@/lib/protocols/field";
import type { ProtocolSettings } from "@/lib/protocols/protocol";
import { mapPeople, mergedId } from "@/lib/protocols/roster";
import type { Origin, Origins, SubmittedAnswers, SubmittedEpisode } from "@/lib/protocols/submitted";
import { wordedValue } from "@/lib/protocols/variant/reading";
import type { Annotation } from "@/lib/protocols/verdict";
import { type EpisodeRow, type ItemRow, submissionsOn } from "./item-rows";
import type { Pseudonyms } from "./pseudonyms";

// Every key here is picked by name, so that nothing added to a stored value is published unseen.

export interface RecordContext {
  exchange: ProtocolExchange;
  settings: ProtocolSettings;
  /** Those behind a switch too, since an older answer may hold them, but none that a variant has off. */
  fields: readonly Field[];
  pseudonyms: Pseudonyms;
}

export interface Drafter {
  source: DraftRun["source"];
  /** The model's name, or the file's. */
  author: string;
  prompt_version: string | null;
  heard_sound: boolean | null;
}

export interface ChainRecord {
  provenance: { method: string; draft: Drafter | null; model_labelled: boolean; fields: object };
}

export interface AnnotationRecord {
  annotator: string;
  model_labelled: boolean;
}

function drafterOf(run: DraftRun | null): Drafter | null {
  if (!run) return null;
  return {
    source: run.source,
    author: run.author,
    prompt_version: run.promptVersion,
    heard_sound: run.heardSound,
  };
}

function labelled(
  field: Field,
  value: FieldValue | undefined,
  roster: readonly Person[],
): FieldValue | undefined {
  if (value === undefined) return undefined;
  return mapPeople(field, wordedValue([field], field.key, value), (id) =>
    labelOf(roster, mergedId(roster, id)),
  );
}

function originRecord(origin: Origin, field: Field, roster: readonly Person[], names: Pseudonyms): object {
  const { verdict, userIds, adjudicatedBy, polish } = origin;
  return {
    origin: adjudicatedBy ? "adjudicated" : verdict,
    verdict,
    annotators: userIds.map((id) => names.of(id)),
    adjudicated_by: adjudicatedBy && names.of(adjudicatedBy),
    polish: polish && {
      raw: labelled(field, polish.raw, roster),
      model: polish.model,
      accepted_by: names.of(polish.acceptedBy),
    },
  };
}

/** A verified chain in the protocol's own file format, with where each value comes from. */
export function chainRecord(
  clip: string,
  episode: EpisodeRow,
  context: RecordContext,
): ChainRecord | undefined {
  const { exchange, settings, pseudonyms } = context;
  const { key, resolution, draftRun } = episode;
  if (!resolution) return undefined;
  const roster = fromJson<Person[]>(resolution.roster.people);
  const origins = fromJson<Origins>(resolution.origins);
  const evidence = fromJson<Annotation["evidence"]>(resolution.evidence);
  const fields = context.fields.flatMap((field): [string, object][] => {
    const origin = origins[field.key];
    if (!origin) return [];
    return [
      [field.key, { ...originRecord(origin, field, roster, pseudonyms), evidence: evidence[field.key] }],
    ];
  });
  const record = { id: key, clip, values: fromJson<Values>(resolution.values), metadata: {} };
  return {
    ...exchange.writeRecord(record, { settings, roster }),
    provenance: {
      method: resolution.method,
      draft: drafterOf(draftRun),
      model_labelled: Object.values(origins).some((origin) =>
        origin?.userIds.some((id) => pseudonyms.isModel(id)),
      ),
      fields: Object.fromEntries(fields),
    },
  };
}

function answeredFields(
  { verdicts, values, evidence }: SubmittedEpisode,
  draft: Values,
  roster: readonly Person[],
  fields: readonly Field[],
): object {
  const answered = fields.filter(({ key }) => verdicts[key] ?? values[key]);
  return Object.fromEntries(
    answered.map((field) => [
      field.key,
      {
        verdict: verdicts[field.key]?.kind,
        value: labelled(field, values[field.key], roster),
        drafted:
          verdicts[field.key]?.kind === "accepted" ? undefined : labelled(field, draft[field.key], roster),
        evidence: evidence[field.key],
      },
    ]),
  );
}

function answeredChains(item: ItemRow, answers: SubmittedAnswers, fields: readonly Field[]): object[] {
  if (answers.unsuitable !== null) return [];
  const episodeOf = (id: string | null): EpisodeRow | undefined =>
    item.episodes.find((each) => each.id === id);
  return answers.episodes.flatMap((answer) => {
    const episode = episodeOf(answer.id);
    if (!episode) return [];
    return {
      chain_id: episode.key,
      merged_into: episodeOf(episode.mergedIntoId)?.key ?? null,
      draft: drafterOf(episode.draftRun),
      rejection: answer.rejection,
      fields: answeredFields(answer, fromJson<Values>(episode.draft?.values ?? {}), answers.roster, fields),
    };
  });
}

const KINDS: Partial<Record<string, string>> = { revision: "lead_change", amendment: "amendment" };

/** Each submission on the item. There are no times, which would show who works when. */
export function annotationRecords(item: ItemRow, { fields, pseudonyms }: RecordContext): AnnotationRecord[] {
  return submissionsOn(item).map(({ userId, kind, blind, guidelinesVersion, state, submission }, index) => {
    const answers = fromJson<SubmittedAnswers>(submission.answers);
    return {
      id: `${item.key}:${index + 1}`,
      clip: item.key,
      annotator: pseudonyms.of(userId),
      model_labelled: pseudonyms.isModel(userId),
      kind: KINDS[kind] ?? "annotation",
      blind,
      measure_only: kind === "measure_only",
      independent: submission.independent && kind !== "revision",
      sent_back: state === "sent_back",
      guidelines_version: guidelinesVersion,
      unsuitable: answers.unsuitable,
      chains: answeredChains(item, answers, fields),
    };
  });
}
