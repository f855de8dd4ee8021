import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import type { Cause, Item } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import type { Case, Voice } from "@/lib/protocols/review/compare";
import type { Choices } from "@/lib/protocols/review/points";
import { type Actor, authorize } from "@/lib/team/access";
import { type ClipView, loadClip } from "../clip";
import { type DraftReasoning, loadReasoning } from "../draft-reasoning";
import { REAL_WORK } from "../opinions";
import { noteSighting } from "../sightings";
import { readAnswers } from "../variant/stored";
import { commentsOn, type CommentView } from "./comments";
import { type Hearing, loadHearing, STANDING } from "./hearing";
import { readTallies } from "../tallies";
import { nextInQueue } from "./queue";
import { standingAnswers } from "./standing";

export const reviewQuerySchema = z.object({
  item: z.uuid().optional().describe("Any clip that has answers. Left out, the worst in the queue."),
});

/** A column of the review. */
export interface Column extends Voice {
  /** Null for what is verified. */
  who: string | null;
  blind: boolean;
  /** False where it is only there to be seen: a measure-only opinion, or one that has been weighed before. */
  counts: boolean;
  measureOnly: boolean;
  canBeSentBack: boolean;
}

export interface ReviewSheet extends Omit<Case, "voices"> {
  /** Only an `open` one takes rulings. `waiting`: for an annotator. */
  state: "open" | "waiting" | "verified";
  clip: ClipView;
  reasoning: DraftReasoning | null;
  columns: Column[];
  choices: Choices;
  causes: Partial<Record<string, Cause>>;
  comments: CommentView[];
  mayReopen: boolean;
}

export interface ReviewPage {
  sheet: ReviewSheet | null;
  /** Clips in the queue. */
  open: number;
  nextItemId: string | null;
}

/** Each person's latest answers, in the order in which they first came in. */
async function peoplesColumns(
  { project, item, episodes, userIds }: Hearing,
  isOpen: boolean,
): Promise<Column[]> {
  const submissions = await db().submission.findMany({
    where: { assignment: { itemId: item.id, AND: [REAL_WORK, { kind: { not: "revision" } }] } },
    include: { assignment: { include: { slot: true, user: { select: { name: true, isModel: true } } } } },
    orderBy: { id: "asc" },
  });
  const latest = new Map<string, (typeof submissions)[number]>();
  for (const each of submissions) {
    const { userId } = each.assignment;
    if (!latest.get(userId)?.assignment.slot) latest.set(userId, each);
  }
  const mergedInto = new Map(episodes.map(({ id, mergedIntoId }) => [id, mergedIntoId]));

  return Array.from(latest.values(), ({ id, answers: stored, assignment: { blind, slot, user, state } }) => {
    const answers = readAnswers(project, stored);
    const counts = isOpen && userIds.has(id);
    const merged = answers.episodes.map((each) => ({ ...each, id: mergedInto.get(each.id) ?? each.id }));
    return {
      id,
      answers: counts ? answers : { ...answers, episodes: merged },
      who: user.name,
      blind,
      counts,
      measureOnly: slot?.measureOnly ?? state !== "sent_back",
      canBeSentBack: slot?.measureOnly === false && !user.isModel,
    };
  });
}

async function standingColumn({ item, review, case: { voices } }: Hearing): Promise<Column[]> {
  const answers = review
    ? voices.find(({ id }) => id === STANDING)?.answers
    : item.verification > 0 && (await standingAnswers(db(), item));
  if (!answers) return [];
  return [
    {
      id: STANDING,
      answers,
      who: null,
      blind: false,
      counts: true,
      measureOnly: false,
      canBeSentBack: false,
    },
  ];
}

async function sheetOf(hearing: Hearing): Promise<ReviewSheet> {
  const { item, review, isWaiting, choices } = hearing;
  const { voices, ...shared } = hearing.case;
  const isVerified = !review && item.verification > 0;
  const causes = (review?.rulings ?? []).flatMap(({ point, cause }) =>
    cause ? [[point, cause] as const] : [],
  );
  return {
    ...shared,
    state: isVerified ? "verified" : review && !isWaiting ? "open" : "waiting",
    clip: await loadClip(db(), item),
    reasoning: await loadReasoning(db(), item.draftRunId),
    columns: [...(await standingColumn(hearing)), ...(await peoplesColumns(hearing, !isVerified))],
    choices,
    causes: Object.fromEntries(causes),
    comments: await commentsOn(item.id),
    mayReopen: item.verification > 0,
  };
}

async function findItem(projectId: string, id: string): Promise<Item> {
  const answered = { assignments: { some: { ...REAL_WORK, submission: { isNot: null } } } };
  const item = await db().item.findFirst({ where: { id, projectId, ...answered } });
  if (!item)
    throw new ExpectedError("not_found", "This project has no such clip, or nobody has submitted it yet.");
  return item;
}

/** Everyone's answers on one clip, side by side. */
export async function getReviewPage(
  actor: Actor,
  projectId: string,
  query: z.infer<typeof reviewQuerySchema>,
): Promise<ReviewPage> {
  const { project } = await authorize(actor, projectId, "review");
  const open = (await readTallies(projectId))("reviews.open");
  const itemId = query.item ?? (await nextInQueue(actor, projectId));
  if (!itemId) return { sheet: null, open, nextItemId: null };
  const item = await findItem(projectId, itemId);
  await noteSighting(itemId, actor.id);
  const hearing = await loadHearing(db(), project, item);
  return {
    sheet: await sheetOf(hearing),
    open,
    nextItemId: await nextInQueue(actor, projectId, hearing.review),
  };
}
