import { v7 as newId } from "uuid";
import { Prisma, type Transaction } from "@/lib/platform/database/client";
import type { Item, Project, ResolutionMethod } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { type AsJson, prepared, preparedRow, withDates } from "@/lib/platform/database/prepared";
import { ExpectedError } from "@/lib/platform/errors";
import type { Person, Values } from "@/lib/protocols/field";
import type { Origins } from "@/lib/protocols/submitted";
import type { TrackFixes } from "@/lib/protocols/track-fixes";
import type { Annotation } from "@/lib/protocols/verdict";
import { exportedPaths } from "../clip";
import { protocolOf } from "../projects";
import { type EpisodePairs, syncPairs } from "../qa/sync-pairs";
import { withUnseenKept } from "../variant/carry-over";
import { isStored, storeFixedTracks } from "./fixed-tracks";
import type { StandingValues } from "./standing";

export interface VerifiedEpisode {
  id: string;
  method: ResolutionMethod;
  values: Values;
  origins: Origins;
  evidence: Annotation["evidence"];
}

export interface Verification {
  /** Any other episode of the item is no longer verified, unless it is among `undecided`. */
  episodes: readonly VerifiedEpisode[];
  undecided: readonly string[];
  roster: readonly Person[];
  trackFixes: readonly TrackFixes[];
  unsuitable: string | null;
  /** Where all of it is one person's submission. */
  submissionId: string | null;
}

interface Verified {
  /** A request reads its project before it waits for an item's lock, and a variant may be saved in between. */
  project: AsJson<Project>;
  contentType: string;
  duration: number;
  episodes: {
    id: string;
    key: string;
    resolutions: number;
    standing: (StandingValues & { trackId: string | null; roster: Person[] }) | null;
  }[];
}

function loadVerified(tx: Transaction, { id, projectId, playableHash }: Item): Promise<Verified> {
  const episodes = Prisma.sql`
    SELECT id, key, (SELECT count(*) FROM "Resolution" WHERE "episodeId" = episode.id) AS resolutions,
      (SELECT json_build_object('values', values, 'origins', origins, 'evidence', evidence, 'trackId', "trackId",
         'roster', (SELECT people FROM "Roster" WHERE id = "rosterId"))
       FROM "Resolution" WHERE id = episode."resolutionId") AS standing
    FROM "Episode" episode WHERE "itemId" = ${id} AND current`;
  return preparedRow(
    tx,
    Prisma.sql`
      SELECT "contentType", COALESCE(duration, 0) AS duration,
        (SELECT to_json(project) FROM "Project" project WHERE id = ${projectId}) AS project,
        to_json(ARRAY(SELECT to_json(episode) FROM (${episodes}) episode)) AS episodes
      FROM "Media" WHERE hash = ${playableHash}`,
  );
}

/** An episode's next resolution. Without one of its own, the episode is no longer verified. */
type Renewal = { episodeId: string } & Partial<VerifiedEpisode & { number: number }>;

async function writeVerified(
  tx: Transaction,
  { id: itemId, trackId }: Pick<Item, "id" | "trackId">,
  renewals: readonly Renewal[],
  { roster, unsuitable, submissionId }: Verification,
): Promise<void> {
  const rosterId = newId();
  await prepared(
    tx,
    Prisma.sql`
      WITH renewal AS (
        SELECT * FROM jsonb_to_recordset(${JSON.stringify(renewals)}::jsonb) AS given(id text, "episodeId" text,
          number int, method "ResolutionMethod", "values" jsonb, origins jsonb, evidence jsonb)),
      roster AS (
        INSERT INTO "Roster" (id, "itemId", people) VALUES (${rosterId}, ${itemId}, ${JSON.stringify(roster)}::jsonb)),
      resolutions AS (
        INSERT INTO "Resolution"
          (id, "episodeId", number, method, "values", origins, evidence, "rosterId", "trackId", "createdAt")
        SELECT *, ${rosterId}, ${trackId}, clock_timestamp() FROM renewal WHERE id IS NOT NULL),
      episodes AS (
        UPDATE "Episode" episode SET "resolutionId" = renewal.id FROM renewal
        WHERE episode."itemId" = ${itemId} AND episode.id = renewal."episodeId")
      UPDATE "Item" SET verification = verification + 1, "submissionId" = ${submissionId}, "trackId" = ${trackId},
        unsuitable = ${unsuitable}
      WHERE id = ${itemId}`,
  );
}

/** Makes this the item's verified state, and brings its QA pairs in line. Call it under the item's lock. */
export async function storeVerified(tx: Transaction, item: Item, verification: Verification): Promise<void> {
  const { episodes, undecided, roster, trackFixes } = verification;
  const { contentType, duration, ...stored } = await loadVerified(tx, item);
  const project = withDates(stored.project);
  const { protocol, settings } = protocolOf(project);
  const trackId = await storeFixedTracks(tx, item, trackFixes);
  const paths = exportedPaths({ key: item.key, contentType }, trackId !== null);

  const renewals: Renewal[] = [];
  const wanted: EpisodePairs[] = [];
  for (const { id: episodeId, key, standing, resolutions } of stored.episodes) {
    if (undecided.includes(episodeId)) continue;
    const given = episodes.find(({ id }) => id === episodeId);
    const kept = given && withUnseenKept(project, given, standing);
    if (!kept && !standing) continue;
    const stands =
      kept &&
      standing?.trackId === trackId &&
      isStored(standing.values, kept.values) &&
      isStored(standing.origins, kept.origins) &&
      isStored(standing.evidence, kept.evidence) &&
      isStored(standing.roster, roster);
    if (!stands) renewals.push({ episodeId, ...(kept && { ...kept, id: newId(), number: resolutions + 1 }) });
    const pairs = kept ? protocol.pairs(kept.values, { settings, duration, roster }) : [];
    const source = { chainId: key, clip: item.key, ...paths };
    wanted.push({ episodeId, pairs, source, isFirst: resolutions === 0 });
  }
  await writeVerified(tx, { id: item.id, trackId }, renewals, verification);
  await syncPairs(tx, item.projectId, wanted);
}

/**
 * Changes some values of one verified episode, with their origins. Call it under the item's lock. It refuses values
 * that break a rule, and an item that is in review.
 */
export async function changeVerified(
  tx: Transaction,
  project: Project,
  item: Item,
  change: Omit<VerifiedEpisode, "evidence">,
): Promise<void> {
  const { episodes } = await loadVerified(tx, item);
  const standing = episodes.find(({ id }) => id === change.id)?.standing;
  if (!standing) throw new ExpectedError("conflict", "This chain is no longer verified.");
  if ((await tx.review.count({ where: { itemId: item.id, isOpen: true } })) > 0)
    throw new ExpectedError("conflict", `"${item.key}" is in review. Settle that first.`);
  const { protocol, settings } = protocolOf(project);
  const { roster } = standing;
  const values = { ...fromJson<Values>(standing.values), ...change.values };
  const error = protocol.check(values, { settings, roster }).find(({ severity }) => severity === "error");
  if (error) throw new ExpectedError("invalid", error.message);

  const origins = { ...fromJson<Origins>(standing.origins), ...change.origins };
  await storeVerified(tx, item, {
    episodes: [{ ...change, values, origins, evidence: fromJson<Annotation["evidence"]>(standing.evidence) }],
    undecided: episodes.map(({ id }) => id).filter((id) => id !== change.id),
    roster,
    trackFixes: [],
    unsuitable: item.unsuitable,
    submissionId: null,
  });
}
