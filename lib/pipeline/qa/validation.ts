import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import type { Item, Project, QaPair } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import type { Person, Values } from "@/lib/protocols/field";
import type { PairContent } from "@/lib/protocols/protocol";
import type { Annotation } from "@/lib/protocols/verdict";
import { type Actor, authorize, may } from "@/lib/team/access";
import { whoBuiltOn } from "../annotation/built-on";
import { type ClipView, loadClip } from "../clip";
import { readTallies, type Tallies } from "../tallies";
import { readValues } from "../variant/stored";
import { nextClipIn } from "./queue";
import { contentOf } from "./stored-pair";
import { admitValidator } from "./validators";

export const decidableStateSchema = z.enum(["pending", "approved", "rejected"]);
export type DecidableState = z.infer<typeof decidableStateSchema>;
export type PairCounts = Record<DecidableState, number>;

export interface PairView {
  id: string;
  episodeId: string;
  hash: string;
  content: PairContent;
  state: DecidableState;
  rewording: string | null;
  earlierRewording: string | null;
  rejection: string | null;
  /** Why it was sent back to validation. */
  doubt: string | null;
}

/** One clip with all its pairs: a validator watches it once for all of them. */
export interface ValidationSheet {
  clip: ClipView;
  episodes: { id: string; key: string; values: Values; evidence: Annotation["evidence"]; roster: Person[] }[];
  pairs: PairView[];
  mayRevise: boolean;
}

export const sheetQuerySchema = z.object({
  state: decidableStateSchema.default("pending"),
  item: z.uuid().optional().describe("This clip, or with `step`, the clip to start from."),
  step: z.enum(["next", "previous"]).optional().describe("To the nearest other clip with a pair in `state`."),
});

export function pairCountsIn(tally: Tallies): PairCounts {
  return {
    pending: tally("pairs.pending"),
    approved: tally("pairs.approved"),
    rejected: tally("pairs.rejected"),
  };
}

export async function countPairs(projectId: string): Promise<PairCounts> {
  return pairCountsIn(await readTallies(projectId));
}

export function viewOfPair(row: QaPair): PairView {
  const { id, episodeId, hash, rewording, earlierRewording, rejection, doubt } = row;
  const state = decidableStateSchema.parse(row.state);
  return {
    id,
    episodeId,
    hash,
    content: contentOf(row).pair,
    state,
    rewording,
    earlierRewording,
    rejection,
    doubt,
  };
}

/** Stepping wraps round, so that pairs passed over come up again. */
async function findItem(
  project: Project,
  userId: string,
  query: z.infer<typeof sheetQuerySchema>,
): Promise<Item | undefined> {
  const projectId = project.id;
  const queue = { project, userId, state: query.state };
  if (!query.item) return nextClipIn(queue, { forward: true });
  const from = await db().item.findFirst({
    where: { id: query.item, projectId, verification: { gt: 0 } },
  });
  if (!from) throw new ExpectedError("not_found", "This project has no such verified clip.");
  if (!query.step) {
    const pairs = await db().qaPair.count({
      where: { episode: { itemId: from.id }, state: { not: "outdated" } },
    });
    if (pairs > 0) return from;
  }

  const forward = query.step !== "previous";
  return (await nextClipIn(queue, { forward, from: from.key })) ?? nextClipIn(queue, { forward });
}

export async function getValidationSheet(
  actor: Actor,
  projectId: string,
  query: z.infer<typeof sheetQuerySchema>,
): Promise<{ sheet: ValidationSheet | null; counts: PairCounts }> {
  const { project, role } = await authorize(actor, projectId, "validate");
  const counts = await countPairs(projectId);
  const item = await findItem(project, actor.id, query);
  if (!item) return { sheet: null, counts };
  await admitValidator(project, item, actor.id);

  const pairs = await db().qaPair.findMany({
    where: { episode: { itemId: item.id }, state: { not: "outdated" } },
    orderBy: { sortKey: "asc" },
  });
  const resolutions = await db().resolution.findMany({
    where: { standsFor: { itemId: item.id } },
    include: { roster: true, episode: true },
  });
  const sheet: ValidationSheet = {
    clip: await loadClip(db(), item),
    episodes: resolutions.map(({ episode, values, evidence, roster }) => ({
      id: episode.id,
      key: episode.key,
      values: readValues(project, values),
      evidence: fromJson<Annotation["evidence"]>(evidence),
      roster: fromJson<Person[]>(roster.people),
    })),
    pairs: pairs.map(viewOfPair),
    mayRevise: may(role, "reviseOthers") || !(await whoBuiltOn(db(), item.id, actor.id)),
  };
  return { sheet, counts };
}
