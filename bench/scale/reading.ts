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
  const lateClip = await find(
    `SELECT key AS found FROM "Item" WHERE "begunAt" IS NOT NULL AND key < 'd' ORDER BY key DESC OFFSET ${PAGE_SIZE}`,
  );
  const lateReview = await find(
    `SELECT id AS found FROM "Review" WHERE "isOpen" ORDER BY severity, id DESC OFFSET ${PAGE_SIZE}`,
  );
  const lateVerified = await find(
    `SELECT id AS found FROM "Item" WHERE verification > 0 AND key < '${lateClip}' ORDER BY key DESC`,
  );
  return {
    clips_first: get("items"),
    clips_late: get(`items?after=${lateClip}`),
    clips_in_review: get("items?stage=in_review"),
    reviews_first: get("reviews?show=open"),
    reviews_late: get(`reviews?show=open&after=${lateReview}`),
    qa_first: get("validation?state=pending"),
    qa_late: get(`validation?state=pending&item=${lateVerified}&step=next`),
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
  if (rows.length === 0 || file.toString() !== rows.map(({ line }) => `${line}\n`).join(""))
    throw new Error("The download is not the approved pairs.");
}
