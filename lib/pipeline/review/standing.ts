import { Prisma, type Transaction } from "@/lib/platform/database/client";
import type { Item, Project, Resolution } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { prepared } from "@/lib/platform/database/prepared";
import type { Person, Values } from "@/lib/protocols/field";
import { asSubmitted, type SubmittedAnswers, type SubmittedEpisode } from "@/lib/protocols/submitted";
import type { Annotation } from "@/lib/protocols/verdict";
import { readValues } from "../variant/stored";

export type StandingValues = Pick<Resolution, "values" | "origins" | "evidence">;

export interface StoredEpisode {
  id: string;
  key: string;
  mergedIntoId: string | null;
  draft: { values: Prisma.JsonValue } | null;
  resolution: StandingValues | null;
}

/** A statement for the item's current episodes, in order. */
export function currentEpisodes(itemId: string): Prisma.Sql {
  return Prisma.sql`
    SELECT id, key, "mergedIntoId",
      (SELECT json_build_object('values', values) FROM "Draft" WHERE "episodeId" = episode.id) AS draft,
      (SELECT json_build_object('values', values, 'origins', origins, 'evidence', evidence)
       FROM "Resolution" WHERE id = episode."resolutionId") AS resolution
    FROM "Episode" episode WHERE "itemId" = ${itemId} AND current ORDER BY position`;
}

export function loadEpisodes(tx: Transaction, itemId: string): Promise<StoredEpisode[]> {
  return prepared(tx, currentEpisodes(itemId));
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
