import { db } from "@/lib/platform/database/client";
import type { DraftRun, Project, Resolution } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import type { Values } from "@/lib/protocols/field";
import type { Origins, SubmittedEpisode } from "@/lib/protocols/submitted";
import { loadOpinions, type Opinion, REAL_WORK } from "../opinions";
import { readValues } from "../variant/stored";
import type { Answer, Work } from "./work";

export type Drafter = Pick<DraftRun, "source" | "author" | "promptVersion">;

export interface LoadedWork extends Work {
  submittedAt: Date;
  drafter: Drafter | null;
}

interface Settled {
  episodes: Map<string, Values>;
  /** Set where the final answer is one person's work, which no lead has reviewed. */
  soleAuthorId: string | undefined;
}

/** A model's polish is no disagreement with whoever wrote the text. */
function unpolished({ values, origins }: Pick<Resolution, "values" | "origins">): Values {
  const raw = Object.entries(fromJson<Origins>(origins)).flatMap(([key, origin]) =>
    origin?.polish ? [[key, origin.polish.raw] as const] : [],
  );
  return { ...fromJson<Values>(values), ...Object.fromEntries(raw) };
}

function authorsOf(episodes: readonly { resolution: Pick<Resolution, "origins"> | null }[]): string[] {
  const origins = episodes.flatMap(({ resolution }) =>
    Object.values(fromJson<Origins>(resolution?.origins ?? {})),
  );
  return [...new Set(origins.flatMap((origin) => origin?.userIds ?? []))];
}

async function loadSettled(project: Project): Promise<Map<string, Settled>> {
  const items = await db().item.findMany({
    where: { projectId: project.id, verification: { gt: 0 }, reviews: { none: { isOpen: true } } },
    select: {
      id: true,
      submission: { select: { assignment: { select: { userId: true } } } },
      reviews: { select: { id: true } },
      episodes: { select: { id: true, resolution: { select: { values: true, origins: true } } } },
    },
  });
  return new Map(
    items.map(({ id, submission, reviews, episodes }) => {
      const verified = episodes.flatMap((each) =>
        each.resolution ? [[each.id, readValues(project, unpolished(each.resolution))] as const] : [],
      );
      const authors = submission ? [submission.assignment.userId] : authorsOf(episodes);
      const soleAuthorId = reviews.length === 0 && authors.length === 1 ? authors[0] : undefined;
      return [id, { episodes: new Map(verified), soleAuthorId }];
    }),
  );
}

/** By item and person. */
async function loadActiveTimes(projectId: string): Promise<Map<string, number>> {
  const assignments = await db().assignment.findMany({
    where: { ...REAL_WORK, item: { projectId } },
    select: { itemId: true, userId: true, annotations: { select: { activeMs: true } } },
  });
  const times = new Map<string, number>();
  for (const { itemId, userId, annotations } of assignments) {
    const key = `${itemId} ${userId}`;
    for (const { activeMs } of annotations) times.set(key, (times.get(key) ?? 0) + activeMs);
  }
  return times;
}

async function loadDrafts(project: Project): Promise<Map<string, Values>> {
  const drafts = await db().draft.findMany({
    where: { episode: { projectId: project.id, item: { begunAt: { not: null } } } },
    select: { episodeId: true, values: true },
  });
  return new Map(drafts.map(({ episodeId, values }) => [episodeId, readValues(project, values)]));
}

async function loadDrafters(projectId: string): Promise<Map<string | null, Drafter>> {
  const runs = await db().draftRun.findMany({
    where: { item: { projectId } },
    select: { id: true, source: true, author: true, promptVersion: true },
  });
  return new Map(runs.map(({ id, ...drafter }) => [id, drafter]));
}

/** Whoever keeps a draft judges every field that they are shown. One with no verdict was off, and was not rejected. */
function asShown(draft: Values, { verdicts }: SubmittedEpisode): Values {
  return Object.fromEntries(Object.entries(draft).filter(([key]) => verdicts[key]));
}

function answersIn({ answers, blind }: Opinion, drafts: ReadonlyMap<string, Values>): Answer[] {
  if (answers.unsuitable !== null) return [];
  return answers.episodes
    .map((episode) => {
      const { id, rejection, values, verdicts } = episode;
      const isKept = rejection === null;
      const draft = drafts.get(id) ?? null;
      return {
        episodeId: id,
        draft: draft && isKept && !blind ? asShown(draft, episode) : draft,
        isKept,
        values,
        verdicts,
      };
    })
    .filter(({ draft, isKept }) => draft !== null || isKept);
}

/** People's answers as they stood before review. A model's answers say nothing of people. */
export async function loadWork(projectId: string): Promise<LoadedWork[]> {
  const project = await db().project.findUniqueOrThrow({ where: { id: projectId } });
  const opinions = await loadOpinions(projectId);
  const models = await db().user.findMany({ where: { isModel: true }, select: { id: true } });
  const drafts = await loadDrafts(project);
  const drafters = await loadDrafters(projectId);
  const times = await loadActiveTimes(projectId);
  const settled = await loadSettled(project);

  return opinions
    .filter(({ userId }) => !models.some(({ id }) => id === userId))
    .map((opinion) => {
      const { userId, itemId, blind, submittedAt, draftRunId } = opinion;
      const outcome = settled.get(itemId);
      return {
        userId,
        itemId,
        blind,
        submittedAt,
        drafter: drafters.get(draftRunId) ?? null,
        answers: answersIn(opinion, drafts),
        activeMs: times.get(`${itemId} ${userId}`) ?? 0,
        final: outcome && outcome.soleAuthorId !== userId ? outcome.episodes : null,
      };
    });
}
