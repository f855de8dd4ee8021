import { db, Prisma } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { type Actor, authorize } from "@/lib/team/access";
import { protocolOf } from "../projects";
import { latestRun, type RunView } from "../runs/runs";
import { owedBy } from "../sightings";

export type SuggestionState = "pending" | "accepted" | "declined" | "outdated";

export interface PolishProgress {
  run: RunView | null;
  counts: Record<SuggestionState, number>;
  /** The clips with suggestions that the reader can decide on now, in order. */
  clips: { id: string; pending: number }[];
  /** Pending on clips that are in review, or that the reader has yet to annotate. */
  heldBack: number;
}

/** Being outdated is never stored, so that no change to a verified text has to know of suggestions. */
export function suggestionsIn(project: Project): Prisma.Sql {
  const { answerLanguage: language, variant } = protocolOf(project).settings;
  const switchedOff = [...(variant?.switchedOff ?? [])];
  return Prisma.sql`
    SELECT polish.id, episode."itemId", CASE
      WHEN polish.state <> 'pending' THEN polish.state::text
      WHEN polish.language = ${language}
        AND polish.before = COALESCE(verified.values -> polish.field ->> 'text', verified.values ->> polish.field)
        THEN 'pending'
      ELSE 'outdated' END AS state
    FROM "Polish" polish
    JOIN "Episode" episode ON episode.id = polish."episodeId"
    LEFT JOIN "Resolution" verified ON verified.id = episode."resolutionId"
    WHERE episode."projectId" = ${project.id} AND polish.state <> 'unchanged'
      AND polish.field <> ALL(${switchedOff}::text[])`;
}

export async function getPolishProgress(actor: Actor, projectId: string): Promise<PolishProgress> {
  const { project } = await authorize(actor, projectId, "review");
  // The run first: once it has ended, the counts that follow are whole.
  const run = (await latestRun(projectId, "polish")) ?? null;
  const groups = await db().$queryRaw<{ itemId: string; state: SuggestionState; count: number }[]>`
    SELECT "itemId", suggestion.state, count(*)::int AS count
    FROM (${suggestionsIn(project)}) suggestion JOIN "Item" item ON item.id = "itemId"
    GROUP BY item.key, "itemId", suggestion.state ORDER BY item.key`;
  const closed = await db().item.findMany({
    where: { projectId, OR: [owedBy(actor.id), { reviews: { some: { isOpen: true } } }] },
    select: { id: true },
  });
  const closedIds = new Set(closed.map(({ id }) => id));

  const counts = { pending: 0, accepted: 0, declined: 0, outdated: 0 };
  const pendingOn = new Map<string, number>();
  let heldBack = 0;
  for (const { itemId, state, count } of groups) {
    counts[state] += count;
    const pending = state === "pending" ? count : 0;
    if (closedIds.has(itemId)) heldBack += pending;
    else pendingOn.set(itemId, (pendingOn.get(itemId) ?? 0) + pending);
  }
  return { run, counts, heldBack, clips: Array.from(pendingOn, ([id, pending]) => ({ id, pending })) };
}
