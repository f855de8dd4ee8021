import { createHash } from "node:crypto";
import type { Client } from "./client";
import type { Samples } from "./samples";
import type { Site } from "./site";
import type { Yardstick } from "./yardstick";

const PAGE_SIZE = 50;

export type Lists = Record<string, () => Promise<unknown>>;

/** The requests of each list that `list_x` is the worst of. */
export async function listsOf({ database, projectId, lead, annotators }: Site): Promise<Lists> {
  const get = (path: string, client: Client = lead) => {
    return () => client.api("GET", `/projects/${projectId}/${path}`);
  };
  const find = async (sql: string): Promise<string> =>
    (await database.query<{ found: string }>(`${sql} LIMIT 1`)).rows[0]?.found ?? "";
  const lastPage = `OFFSET ${PAGE_SIZE}`;
  const clip = await find(`SELECT key AS found FROM "Item" ORDER BY key DESC ${lastPage}`);
  // The last page's clips are still queued, and have fewer answers to sum up than those before them.
  const verified = await find(
    `SELECT key AS found FROM "Item" WHERE stage = 'verified' ORDER BY key DESC ${lastPage}`,
  );
  const review = await find(
    `SELECT id AS found FROM "Review" WHERE "isOpen" ORDER BY severity, id DESC ${lastPage}`,
  );
  const settled = await find(
    `SELECT id AS found FROM "Review" WHERE "isOpen" IS NULL ORDER BY id ${lastPage}`,
  );
  const lastButOne = await find(`
    SELECT item.id AS found FROM "Item" item WHERE EXISTS (
      SELECT FROM "Episode" episode JOIN "QaPair" pair ON pair."episodeId" = episode.id
      WHERE episode."itemId" = item.id AND pair.state = 'pending')
    ORDER BY key DESC OFFSET 1`);
  return {
    clips_first: get("items"),
    clips_last: get(`items?after=${clip}`),
    clips_in_review: get("items?stage=in_review"),
    clips_verified_last: get(`items?stage=verified&after=${verified}`),
    reviews_first: get("reviews?show=open"),
    reviews_last: get(`reviews?show=open&after=${review}`),
    reviews_settled_last: get(`reviews?show=settled&after=${settled}`),
    review_sheet: get("review"),
    qa_first: get("validation?state=pending"),
    qa_last: get(`validation?state=pending&item=${lastButOne}&step=next`),
    qa_annotator: get("validation?state=pending", annotators.at(-1)),
    counts_lead: get("overview"),
    counts_annotator: get("overview", annotators.at(-1)),
  };
}

export async function readLists(lists: Lists, yardstick: Yardstick, samples: Samples): Promise<void> {
  for (const [name, read] of Object.entries(lists)) {
    await samples.time(name, read);
    await samples.time("yardstick_among_lists", yardstick.save);
  }
}

/** The download, and the same lines straight from Postgres. */
export async function download({ lead, database, projectId }: Site, samples: Samples): Promise<void> {
  const file = await samples.time("export", () =>
    lead.request("GET", `/api/v1/projects/${projectId}/export`),
  );
  const { rows } = await samples.time("export_rows", () =>
    database.query<{ line: string }>(
      `SELECT line FROM "QaPair" WHERE "projectId" = $1 AND state = 'approved' ORDER BY "sortKey"`,
      [projectId],
    ),
  );
  // At the largest sizes the file is too long for a string.
  const expected = rows.reduce((hash, { line }) => hash.update(`${line}\n`), createHash("sha256"));
  if (rows.length === 0 || !expected.digest().equals(createHash("sha256").update(file).digest()))
    throw new Error("The download is not the approved pairs.");
}
