import { text } from "node:stream/consumers";
import type pg from "pg";
import { mediaStore } from "@/lib/platform/media/store/current";
import { keyOf } from "@/lib/platform/media/store/store";
import { codeOf, isExpectedError } from "@/lib/platform/errors";
import { listingSchema } from "../release/manifest";

export interface NamedFile {
  hash: string;
  bytes: number;
  /** For messages: `the video "wedding" of Pilot`. */
  description: string;
}

export interface NamedFiles {
  /** Few and small, and an erasure deletes them. */
  ofReleases: NamedFile[];
  videos: NamedFile[];
}

// Plain SQL, because the database may be of any earlier version.
const VIDEOS = `
  SELECT DISTINCT ON (hash) hash, bytes::float8, COALESCE(description, 'a video') AS description
  FROM "Media" LEFT JOIN (
    SELECT unnest(ARRAY["originalHash", "playableHash"]) AS hash, format('the video "%s" of %s', key, name) AS description
    FROM "Item" JOIN "Project" ON "Project".id = "projectId"
  ) clips USING (hash)
  ORDER BY hash, 3`;
const RELEASES = `
  SELECT "manifestHash" AS hash, format('the release "%s" of %s', "Release".name, "Project".name) AS title
  FROM "Release" JOIN "Project" ON "Project".id = "projectId" WHERE "withdrawnAt" IS NULL ORDER BY "Release".id`;

/** A manifest that is lost or damaged names only itself, and is reported as any such file is. */
async function filesOfRelease({ hash, title }: { hash: string; title: string }): Promise<NamedFile[]> {
  const store = mediaStore();
  const bytes = (await store.find(keyOf(hash)))?.bytes ?? 0;
  const manifest = { hash, bytes, description: `the manifest of ${title}` };
  try {
    const listing = listingSchema.safeParse(JSON.parse(await text(store.read(keyOf(hash)))));
    const files = listing.data?.files ?? [];
    return [
      manifest,
      ...files.map((file) => ({ ...file, hash: file.sha256, description: `${file.path} of ${title}` })),
    ];
  } catch (error) {
    if (error instanceof SyntaxError || isMissing(error)) return [manifest];
    throw error;
  }
}

/** Also where it went between being found and being read. */
export function isMissing(error: unknown): boolean {
  return isExpectedError(error) ? error.code === "not_found" : codeOf(error) === "ENOENT";
}

/** Every stored file that the database depends on, once. What else the store holds is made again, or is litter. */
export async function namedFiles(client: pg.Client): Promise<NamedFiles> {
  const { rows: videos } = await client.query<NamedFile>(VIDEOS);
  const { rows: releases } = await client.query<{ hash: string; title: string }>(RELEASES);
  const seen = new Set(videos.map(({ hash }) => hash));
  const ofReleases: NamedFile[] = [];
  for (const release of releases) {
    for (const file of await filesOfRelease(release)) {
      if (!seen.has(file.hash)) ofReleases.push(file);
      seen.add(file.hash);
    }
  }
  return { ofReleases, videos };
}

export function allOf({ ofReleases, videos }: NamedFiles): NamedFile[] {
  return [...ofReleases, ...videos];
}

export async function missingFiles(client: pg.Client): Promise<NamedFile[]> {
  const missing: NamedFile[] = [];
  for (const file of allOf(await namedFiles(client))) {
    if (!(await mediaStore().find(keyOf(file.hash)))) missing.push(file);
  }
  return missing;
}
