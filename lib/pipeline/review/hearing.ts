import type { Prisma, Transaction } from "@/lib/platform/database/client";
import type { Item, Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import type { Person } from "@/lib/protocols/field";
import type { EpisodeContext } from "@/lib/protocols/protocol";
import { type Case, compare, type Comparison, type Voice } from "@/lib/protocols/review/compare";
import { type Choice, type Choices, readPoint } from "@/lib/protocols/review/points";
import { currentValue } from "@/lib/protocols/variant/reading";
import { protocolOf } from "../projects";
import { readAnswers, storedFields } from "../variant/stored";
import { draftOf, loadEpisodes, standingAnswers, type StoredEpisode } from "./standing";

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

/** Call it under the item's lock, unless it is only to be shown. */
export async function loadHearing(tx: Transaction, project: Project, item: Item): Promise<Hearing> {
  const itemId = item.id;
  const slots = await tx.slot.findMany({
    where: { itemId, measureOnly: false },
    include: { assignment: { include: { submission: true } } },
    orderBy: { n: "asc" },
  });
  const review = await tx.review.findFirst({ where: { itemId, isOpen: true }, include: { rulings: true } });
  const handedIn = slots.flatMap(({ assignment, isSettled }) =>
    assignment?.submission ? [{ ...assignment.submission, userId: assignment.userId, isSettled }] : [],
  );
  const outstanding = slots.filter(({ freeAt }) => freeAt !== null);
  const isSentBack = outstanding.some(({ assignment }) => assignment?.leadsNote);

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

  const episodes = await loadEpisodes(tx, itemId);
  const drafted = await tx.roster.findFirst({
    where: { itemId, draftRuns: { some: { id: item.draftRunId ?? "" } } },
  });
  const media = await tx.media.findUnique({ where: { hash: item.playableHash ?? "" } });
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
      roster: fromJson<Person[]>(drafted?.people ?? []),
      mustSee: review?.mustSee ?? [],
    },
    choices: Object.fromEntries(choices),
    context: { settings: protocolOf(project).settings, duration: media?.duration ?? undefined },
    episodes,
    userIds: new Map(heard.map(({ id, userId }) => [id, userId])),
  };
}

export function compareIn(hearing: Hearing): Comparison {
  return compare(hearing.case, hearing.choices, protocolOf(hearing.project).protocol, hearing.context);
}
