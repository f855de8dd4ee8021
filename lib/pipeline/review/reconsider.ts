import { Prisma, type Transaction } from "@/lib/platform/database/client";
import type { Item, Project, ResolutionMethod } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { prepared } from "@/lib/platform/database/prepared";
import { type Field, fieldsOf } from "@/lib/protocols/field";
import { type Comparison, mergedEpisodeId, openParts } from "@/lib/protocols/review/compare";
import type { EpisodeComparison } from "@/lib/protocols/review/compare-episode";
import { creditFor, severityOf } from "@/lib/protocols/review/outcome";
import { pointOn, readPoint, WHOLE_ITEM } from "@/lib/protocols/review/points";
import type { Origins, SubmittedAnswers } from "@/lib/protocols/submitted";
import { sameValue } from "@/lib/protocols/value";
import { isSampledForReview, workflowOf } from "../assignment/workflow";
import { procedureOf } from "../procedure";
import { protocolOf } from "../projects";
import { readValues } from "../variant/stored";
import { compareIn, type Hearing, loadHearing, STANDING } from "./hearing";
import { draftOf } from "./standing";
import { storeVerified, type VerifiedEpisode } from "./verified";

function fieldsIn({ project }: Hearing): Field[] {
  const { protocol, settings } = protocolOf(project);
  return fieldsOf(protocol.form(settings));
}

function methodOf({ isRuled, keepers }: EpisodeComparison, wasVerified: boolean): ResolutionMethod {
  if (isRuled) return "adjudicated";
  if (keepers.size > 1) return "unanimous";
  return wasVerified ? "revised" : "single";
}

function asVerified(hearing: Hearing, episode: EpisodeComparison): VerifiedEpisode {
  const stored = hearing.episodes.find(({ id }) => id === episode.id);
  const standing = stored?.resolution ?? undefined;
  const ruledBy = new Map<string, string>();
  for (const { point, choice, userId } of hearing.review?.rulings ?? []) {
    const { part, field } = readPoint(point);
    if (part === episode.id && field && choice !== null) ruledBy.set(field, userId);
  }
  const credit = creditFor(episode, fieldsIn(hearing), {
    draft: stored ? draftOf(hearing.project, stored) : null,
    userIds: hearing.userIds,
    ruledBy,
    earlier: standing && {
      values: readValues(hearing.project, standing.values),
      origins: fromJson<Origins>(standing.origins),
    },
  });
  return { id: episode.id, values: episode.values, method: methodOf(episode, Boolean(standing)), ...credit };
}

/** An episode that is still open stays as it was, verified or not. */
async function verifyWhatIsDone(
  tx: Transaction,
  hearing: Hearing,
  comparison: Comparison,
  submissionId: string | null,
): Promise<void> {
  const { episodes, roster, trackFixes, unsuitable } = comparison;
  const kept = episodes.filter(({ isDone, rejection }) => isDone && rejection === null);
  const undecided = episodes.filter(({ isDone }) => !isDone).map(({ id }) => id);
  if (!comparison.item.isDone || (undecided.length > 0 && undecided.length === episodes.length)) return;
  await storeVerified(tx, hearing.item, {
    episodes: kept.map((episode) => asVerified(hearing, episode)),
    undecided,
    roster,
    trackFixes,
    unsuitable,
    submissionId,
  });
}

/** Agreement then takes two people's added episodes for one. */
async function noteMerges(tx: Transaction, { episodes, choices }: Hearing): Promise<void> {
  for (const { id } of episodes) {
    const mergedIntoId = mergedEpisodeId(choices, id);
    if (mergedIntoId !== id) await tx.episode.update({ where: { id }, data: { mergedIntoId } });
  }
}

/** Worked out each time, since work that was sent back may return with other episodes. */
function withSample(hearing: Hearing): Hearing {
  const { review, item, project, episodes } = hearing;
  if (review?.reason === "reopened" || !isSampledForReview(item.id, workflowOf(project))) return hearing;
  const isUnsuitable = hearing.case.voices.every(({ answers }) => answers.unsuitable !== null);
  const parts = isUnsuitable ? [WHOLE_ITEM] : episodes.map(({ id }) => id);
  const mustSee = [...new Set([...hearing.case.mustSee, ...parts])];
  return { ...hearing, case: { ...hearing.case, mustSee } };
}

async function queue(tx: Transaction, hearing: Hearing, comparison: Comparison): Promise<void> {
  const { item, review } = hearing;
  const open = openParts(comparison);
  const figures = {
    episodes: open.length,
    disputes: open.flatMap(({ disputed }) => disputed).length,
    severity: severityOf(comparison, fieldsIn(hearing)),
    mustSee: [...hearing.case.mustSee],
  };
  if (review) {
    await tx.review.update({ where: { id: review.id }, data: figures });
    return;
  }
  const standing = hearing.case.voices.find(({ id }) => id === STANDING);
  await tx.review.create({
    data: {
      projectId: item.projectId,
      itemId: item.id,
      reason: figures.disputes > 0 ? "disputed" : "sampled",
      standing: standing && toJson(standing.answers),
      ...figures,
    },
  });
}

/**
 * Once all the answers that count on an item are in: verifies what they agree on or a lead has passed, and keeps the
 * rest in the review queue. Call it under the item's lock, after anything that changes those answers or rulings.
 */
export async function reconsider(tx: Transaction, project: Project, item: Item): Promise<void> {
  if (procedureOf(project).isAdjudicated) await actOn(tx, await loadHearing(tx, project, item));
}

async function actOn(tx: Transaction, loaded: Hearing): Promise<void> {
  const hearing = withSample(loaded);
  const { item, review, isWaiting, hasNews } = hearing;
  if (isWaiting && review) await tx.review.update({ where: { id: review.id }, data: { episodes: 0 } });
  if (isWaiting || (!review && !hasNews)) return;

  const comparison = compareIn(hearing);
  const isSettled = openParts(comparison).length === 0;
  const [first, ...others] = hearing.case.voices;
  const standsAlone = isSettled && !review && first && others.length === 0;
  await verifyWhatIsDone(tx, hearing, comparison, standsAlone ? first.id : null);
  if (!isSettled) return queue(tx, hearing, comparison);

  await prepared(
    tx,
    Prisma.sql`UPDATE "Slot" SET "isSettled" = true WHERE "itemId" = ${item.id} AND "freeAt" IS NULL`,
  );
  await noteMerges(tx, hearing);
  if (review) await tx.review.update({ where: { id: review.id }, data: { isOpen: null, episodes: 0 } });
}

/** For when the answers themselves change. A lead's choices are kept, but what they passed was other answers. */
export async function reconsiderAfresh(tx: Transaction, project: Project, item: Item): Promise<void> {
  if (!procedureOf(project).isAdjudicated) return;
  const hearing = await loadHearing(tx, project, item);
  if (!hearing.review) return actOn(tx, hearing);
  await tx.ruling.deleteMany({
    where: { reviewId: hearing.review.id, point: { endsWith: pointOn("", "verified") } },
  });
  await reconsider(tx, project, item);
}

/** Puts one person's change in place of what is verified. A value that they left alone stays its giver's. */
export async function verifyRevision(
  tx: Transaction,
  project: Project,
  item: Item,
  { id, userId, answers }: { id: string; userId: string; answers: SubmittedAnswers },
): Promise<void> {
  const loaded = await loadHearing(tx, project, item);
  const hearing: Hearing = {
    ...loaded,
    case: { ...loaded.case, voices: [{ id, answers }] },
    userIds: new Map([[id, userId]]),
  };
  const comparison = compareIn(hearing);
  const episodes = comparison.episodes
    .filter(({ rejection }) => rejection === null)
    .map((episode) => {
      const verified = asVerified(hearing, episode);
      const standing = hearing.episodes.find((each) => each.id === episode.id)?.resolution;
      const earlier = Object.entries(fromJson<Origins>(standing?.origins ?? {})).filter(([field]) =>
        sameValue(readValues(project, standing?.values ?? {})[field], episode.values[field]),
      );
      return { ...verified, origins: { ...verified.origins, ...Object.fromEntries(earlier) } };
    });
  await storeVerified(tx, item, { ...answers, episodes, undecided: [], submissionId: id });
}
