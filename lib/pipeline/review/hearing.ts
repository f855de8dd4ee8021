import { Prisma, type Transaction } from "@/lib/platform/database/client";
import type { Item, Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { preparedRow } from "@/lib/platform/database/prepared";
import type { Person } from "@/lib/protocols/field";
import type { EpisodeContext } from "@/lib/protocols/protocol";
import { type Case, compare, type Comparison, type Voice } from "@/lib/protocols/review/compare";
import { type Choice, type Choices, readPoint } from "@/lib/protocols/review/points";
import { currentValue } from "@/lib/protocols/variant/reading";
import { protocolOf } from "../projects";
import { readAnswers, storedFields } from "../variant/stored";
import { currentEpisodes, draftOf, standingAnswers, type StoredEpisode } from "./standing";

/** The id of the voice of what was verified before. Every other voice has its submission's. */
export const STANDING = "verified";

export type OpenReview = Prisma.ReviewGetPayload<{ include: { rulings: true } }>;

/** All that is needed to weigh the answers on an item against each other. */
export interface Hearing {
  project: Project;
  item: Item;
  review: OpenReview | null;
  /** Someone's answers are still to come, so nothing is decided yet. */
  isWaiting: boolean;
  /** Whether any answers have come in that are not part of what is verified. */
  hasNews: boolean;
  case: Case;
  choices: Choices;
  context: EpisodeContext;
  episodes: StoredEpisode[];
  /** By voice. */
  userIds: Map<string, string>;
}

function readChoice(project: Project, point: string, stored: Prisma.JsonValue): Choice {
  const { value } = fromJson<Choice>(stored);
  const { field } = readPoint(point);
  return { value: field && value !== null ? currentValue(storedFields(project), field, value) : value };
}

interface Papers {
  /** Those whose answers count. */
  slots: {
    isSettled: boolean;
    isOutstanding: boolean;
    leadsNote: string | null;
    submission: { id: string; userId: string; answers: Prisma.JsonValue } | null;
  }[];
  episodes: StoredEpisode[];
  draftedRoster: Person[] | null;
  duration: number | null;
  isInReview: boolean;
}

function loadPapers(tx: Transaction, { id, draftRunId, playableHash }: Item): Promise<Papers> {
  const slots = Prisma.sql`
    SELECT "isSettled", "freeAt" IS NOT NULL AS "isOutstanding", turn."leadsNote",
      (SELECT json_build_object('id', id, 'userId', turn."userId", 'answers', answers)
       FROM "Submission" WHERE "assignmentId" = turn.id) AS submission
    FROM "Slot" slot LEFT JOIN "Assignment" turn ON turn.id = slot."assignmentId"
    WHERE slot."itemId" = ${id} AND NOT "measureOnly" ORDER BY n`;
  return preparedRow(
    tx,
    Prisma.sql`
      SELECT to_json(ARRAY(SELECT to_json(slot) FROM (${slots}) slot)) AS slots,
        to_json(ARRAY(SELECT to_json(episode) FROM (${currentEpisodes(id)}) episode)) AS episodes,
        (SELECT people FROM "Roster" WHERE id = (SELECT "rosterId" FROM "DraftRun" WHERE id = ${draftRunId}))
          AS "draftedRoster",
        (SELECT duration FROM "Media" WHERE hash = ${playableHash}),
        EXISTS (SELECT FROM "Review" WHERE "itemId" = ${id} AND "isOpen") AS "isInReview"`,
  );
}

/** Call it under the item's lock, unless it is only to be shown. */
export async function loadHearing(tx: Transaction, project: Project, item: Item): Promise<Hearing> {
  const { slots, episodes, draftedRoster, duration, isInReview } = await loadPapers(tx, item);
  const review = isInReview
    ? await tx.review.findFirst({ where: { itemId: item.id, isOpen: true }, include: { rulings: true } })
    : null;
  const handedIn = slots.flatMap(({ submission, isSettled }) =>
    submission ? [{ ...submission, isSettled }] : [],
  );
  const outstanding = slots.filter(({ isOutstanding }) => isOutstanding);
  const isSentBack = outstanding.some(({ leadsNote }) => leadsNote);

  // Where a lead has had a hand in what is verified, new answers are held against that, not against its sources.
  const standsApart = item.verification > 0 && !handedIn.some(({ id }) => id === item.submissionId);
  const standing = review
    ? review.standing !== null && readAnswers(project, review.standing)
    : standsApart && (await standingAnswers(tx, item));
  const heard = standing ? handedIn.filter(({ isSettled }) => !isSettled) : handedIn;
  const voices: Voice[] = [
    ...(standing ? [{ id: STANDING, answers: standing }] : []),
    ...heard.map(({ id, answers: stored, isSettled }) => {
      const answers = readAnswers(project, stored);
      // Once settled, their fixes to the subtitles are in the item's tracks, which may have moved on since.
      return { id, answers: isSettled ? { ...answers, trackFixes: [] } : answers };
    }),
  ];

  const choices = (review?.rulings ?? []).flatMap(({ point, choice }): [string, Choice][] =>
    choice === null ? [] : [[point, readChoice(project, point, choice)]],
  );
  return {
    project,
    item,
    review,
    isWaiting: review?.reason === "reopened" ? isSentBack : outstanding.length > 0,
    hasNews: handedIn.some(({ isSettled }) => !isSettled),
    case: {
      voices,
      episodes: episodes.map((episode) => ({ id: episode.id, draft: draftOf(project, episode) })),
      roster: draftedRoster ?? [],
      mustSee: review?.mustSee ?? [],
    },
    choices: Object.fromEntries(choices),
    context: { settings: protocolOf(project).settings, duration: duration ?? undefined },
    episodes,
    userIds: new Map(heard.map(({ id, userId }) => [id, userId])),
  };
}

export function compareIn(hearing: Hearing): Comparison {
  return compare(hearing.case, hearing.choices, protocolOf(hearing.project).protocol, hearing.context);
}
