import type { Prisma, Transaction } from "@/lib/platform/database/client";
import type { Item, Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import type { Person, Values } from "@/lib/protocols/field";
import { asSubmitted, type SubmittedAnswers, type SubmittedEpisode } from "@/lib/protocols/submitted";
import type { Annotation } from "@/lib/protocols/verdict";
import { readValues } from "../variant/stored";

export type StoredEpisode = Prisma.EpisodeGetPayload<{ include: { draft: true; resolution: true } }>;

export function loadEpisodes(tx: Transaction, itemId: string): Promise<StoredEpisode[]> {
  return tx.episode.findMany({
    where: { itemId, current: true },
    include: { draft: true, resolution: true },
    orderBy: { position: "asc" },
  });
}

export function draftOf(project: Project, { draft }: StoredEpisode): Values | null {
  return draft && readValues(project, draft.values);
}

/** The people as last verified, or else as drafted. */
export async function standingRoster(tx: Transaction, itemId: string): Promise<Person[]> {
  const latest = await tx.roster.findFirst({ where: { itemId }, orderBy: { id: "desc" } });
  return fromJson<Person[]>(latest?.people ?? []);
}

function asItStands(project: Project, episode: StoredEpisode): SubmittedEpisode[] {
  const { id, resolution } = episode;
  const draft = draftOf(project, episode);
  if (!resolution)
    return draft ? [{ id, rejection: "Not kept.", values: {}, verdicts: {}, evidence: {} }] : [];
  const evidence = fromJson<Annotation["evidence"]>(resolution.evidence);
  return [{ ...asSubmitted(id, draft, readValues(project, resolution.values)), evidence }];
}

/** What is verified on an item, as if one person had handed it in. Fixes to the subtitles are in its tracks by now. */
export async function standingAnswers(tx: Transaction, item: Item): Promise<SubmittedAnswers> {
  const project = await tx.project.findUniqueOrThrow({ where: { id: item.projectId } });
  return {
    episodes: (await loadEpisodes(tx, item.id)).flatMap((episode) => asItStands(project, episode)),
    roster: await standingRoster(tx, item.id),
    trackFixes: [],
    unsuitable: item.unsuitable,
  };
}
