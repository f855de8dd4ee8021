import { db, Prisma, type Transaction } from "@/lib/platform/database/client";
import type { Assignment, Item, Project, VerdictKind } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { type AsJson, prepared, withDates } from "@/lib/platform/database/prepared";
import { ExpectedError } from "@/lib/platform/errors";
import type { Answers } from "@/lib/protocols/answers";
import type { Change, Outcome } from "@/lib/protocols/edit";
import type { FieldValue, Person } from "@/lib/protocols/field";
import type { TrackFixes } from "@/lib/protocols/track-fixes";
import { currentValue } from "@/lib/protocols/variant/reading";
import type { Annotation, Verdict } from "@/lib/protocols/verdict";
import { type Actor, admit, type Standing, standingOf } from "@/lib/team/access";
import { storedFields } from "../variant/stored";
import { shownDraft } from "./shown-drafts";

/** A submission names every other applied edit by its id. */
export const UNNAMED_EDITS: readonly Change["type"][] = ["verdict", "activity", "skip", "submit"];

/** An assignment and all that is saved on it, as of one moment. */
export interface StoredWork {
  project: Project;
  item: Item;
  /** Of the item's video. */
  duration: number | null;
  assignment: Assignment;
  /** Postgres's version of the assignment's row, which every save changes. */
  rowVersion: string;
  answers: Answers;
  /** The edits in `answers` other than verdicts. Empty unless they were asked for. */
  editIds: string[];
  /** Of the edits that were asked about, those that are in the log. */
  outcomes: Map<string, Outcome>;
}

/** What is read from the log. */
export interface FromLog {
  editIds?: boolean;
  outcomesOf?: readonly string[];
}

type VerdictRow = [field: string, kind: VerdictKind | null, value: FieldValue, version: string];

interface EpisodeRow extends Pick<Annotation, "id" | "key" | "rejection"> {
  values: Prisma.JsonValue;
  evidence: Annotation["evidence"] | null;
  anchorPlayed: boolean | null;
  verdicts: VerdictRow[];
}

interface Found extends Standing, Pick<StoredWork, "duration" | "rowVersion" | "editIds"> {
  assignment: AsJson<Assignment>;
  item: AsJson<Item>;
  episodes: EpisodeRow[];
  roster: Person[] | null;
  outcomes: Record<string, Outcome> | null;
}

/** Of the row named `turn`: the drafts that it was given, the episodes that its holder added, and a study's one. */
const EPISODES = Prisma.sql`
  SELECT episode.id, episode.key, work.rejection, work.evidence, work."anchorPlayed",
    (SELECT values FROM "Draft" WHERE "episodeId" = episode.id),
    ARRAY(SELECT json_build_array(field, kind, value, version) FROM "Verdict"
          WHERE "assignmentId" = turn.id AND "episodeId" = episode.id) AS verdicts
  FROM "Episode" episode
    LEFT JOIN "Annotation" work ON work."assignmentId" = turn.id AND work."episodeId" = episode.id
  WHERE episode."itemId" = turn."itemId" AND (episode."isCommon" OR work."episodeId" IS NOT NULL OR CASE
    WHEN turn.planted IS NULL THEN episode."draftRunId" = turn."draftRunId"
    ELSE turn.planted -> 'verified' -> episode.id IS NOT NULL END)
  ORDER BY episode.position`;

const EDIT_IDS = Prisma.sql`to_json(ARRAY(
  SELECT id FROM "Edit"
  WHERE "assignmentId" = turn.id AND change ->> 'type' NOT IN (${Prisma.join([...UNNAMED_EDITS])})
    AND outcome ->> 'status' = 'applied'
  ORDER BY sequence))`;

function statementFor(actor: Actor, id: string, { editIds = false, outcomesOf = [] }: FromLog): Prisma.Sql {
  return Prisma.sql`
    SELECT to_json(turn) AS assignment, turn.xmin::text AS "rowVersion", to_json(item) AS item, ${standingOf(actor)},
      (SELECT duration FROM "Media" WHERE hash = item."playableHash"),
      to_json(ARRAY(SELECT to_json(episode) FROM (${EPISODES}) episode)) AS episodes,
      (SELECT people FROM "Roster" WHERE id = (SELECT "rosterId" FROM "DraftRun" WHERE id = turn."draftRunId")) AS roster,
      ${editIds ? EDIT_IDS : Prisma.sql`'[]'::json`} AS "editIds",
      (SELECT json_object_agg(sent, outcome) FROM json_array_elements_text(${JSON.stringify(outcomesOf)}::json) sent,
         LATERAL (SELECT outcome FROM "Edit" WHERE "assignmentId" = turn.id AND id = sent LIMIT 1) logged) AS outcomes
    FROM "Assignment" turn JOIN "Item" item ON item.id = turn."itemId"
      JOIN "Project" project ON project.id = item."projectId"
    WHERE turn.id = ${id}`;
}

function verdictOf(project: Project, [field, kind, value]: VerdictRow): Verdict | undefined {
  if (kind === null) return undefined;
  if (kind === "accepted" || kind === "rejected") return { kind };
  return { kind, value: currentValue(storedFields(project), field, value) };
}

function annotationOf(project: Project, assignment: Assignment, row: EpisodeRow): Annotation {
  const { id, key, values, verdicts, evidence, rejection, anchorPlayed } = row;
  return {
    id,
    key,
    draft: shownDraft(project, assignment, { id, draft: values === null ? null : { values } }),
    verdicts: Object.fromEntries(verdicts.map((verdict) => [verdict[0], verdictOf(project, verdict)])),
    versions: Object.fromEntries(verdicts.map(([field, , , version]) => [field, version])),
    evidence: evidence ?? {},
    rejection,
    anchorPlayed: anchorPlayed ?? false,
  };
}

/** An assignment is its holder's alone: not even a lead reads or edits it through here. */
export async function loadOwnWork(
  actor: Actor,
  assignmentId: string,
  fromLog: FromLog = {},
  tx: Transaction = db(),
): Promise<StoredWork> {
  const [found] = await prepared<Found>(tx, statementFor(actor, assignmentId, fromLog));
  if (found?.assignment.userId !== actor.id)
    throw new ExpectedError("not_found", "You have no such assignment.");
  const isParticipant = actor.onlyAssignment === assignmentId;
  const project = isParticipant ? withDates(found.project) : admit(actor, found, "annotate").project;
  const assignment = withDates(found.assignment);
  const { duration, rowVersion, editIds } = found;
  const answers = {
    annotations: found.episodes.map((episode) => annotationOf(project, assignment, episode)),
    roster: fromJson<Person[] | null>(assignment.roster) ?? found.roster ?? [],
    trackFixes: fromJson<TrackFixes[]>(assignment.trackFixes),
    unsuitable: assignment.unsuitable,
  };
  const outcomes = new Map(Object.entries(found.outcomes ?? {}));
  return {
    project,
    item: withDates(found.item),
    duration,
    assignment,
    rowVersion,
    answers,
    editIds,
    outcomes,
  };
}
