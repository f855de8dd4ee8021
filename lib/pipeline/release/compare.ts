import type { Json, JsonObject } from "@/lib/protocols/protocol";
import type { Actor } from "@/lib/team/access";
import { FILES } from "./manifest";
import { type OpenRelease, openRelease, readRecords } from "./stored-release";

export interface FieldChange {
  /** Dotted: `answer.subject`. */
  path: string;
  before: Json;
  after: Json;
}

/** By id. */
export interface Difference {
  added: string[];
  removed: string[];
  changed: { id: string; fields: FieldChange[] }[];
  unchanged: number;
}

export interface Comparison {
  from: string;
  to: string;
  pairs: Difference;
  chains: Difference;
  clips: Difference;
}

/** Where a file lies is no change. A new split is told once, for the clip. */
const COMPARED = {
  pairs: { id: "id", ignored: ["video", "subtitles", "split"] },
  chains: { id: "chain_id", ignored: ["provenance"] },
  clips: { id: "clip", ignored: ["video", "subtitles"] },
};

function isObject(value: Json): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function changesIn(before: Json, after: Json, path: readonly string[] = []): FieldChange[] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const [old, now] = [before ?? {}, after ?? {}];
  if (!isObject(old) || !isObject(now)) return [{ path: path.join("."), before, after }];
  return Object.keys({ ...old, ...now }).flatMap((key) =>
    changesIn(old[key] ?? null, now[key] ?? null, [...path, key]),
  );
}

async function* comparable(
  release: OpenRelease,
  kind: keyof typeof COMPARED,
): AsyncGenerator<[string, JsonObject]> {
  const { id, ignored } = COMPARED[kind];
  for await (const record of readRecords(release, FILES[kind])) {
    const name = record[id];
    const kept = Object.entries(record).filter(([key]) => !ignored.includes(key));
    if (typeof name === "string") yield [name, Object.fromEntries(kept)];
  }
}

async function differenceIn(
  from: OpenRelease,
  to: OpenRelease,
  kind: keyof typeof COMPARED,
): Promise<Difference> {
  // As bytes, which lie outside the JavaScript heap.
  const earlier = new Map<string, Buffer>();
  for await (const [id, record] of comparable(from, kind))
    earlier.set(id, Buffer.from(JSON.stringify(record)));

  const difference: Difference = { added: [], removed: [], changed: [], unchanged: 0 };
  for await (const [id, record] of comparable(to, kind)) {
    const before = earlier.get(id);
    earlier.delete(id);
    const fields = before && changesIn(JSON.parse(before.toString()) as JsonObject, record);
    if (!fields) difference.added.push(id);
    else if (fields.length > 0) difference.changed.push({ id, fields });
    else difference.unchanged++;
  }
  return { ...difference, removed: [...earlier.keys()] };
}

export async function compareReleases(
  actor: Actor,
  projectId: string,
  fromId: string,
  toId: string,
): Promise<Comparison> {
  const from = await openRelease(actor, projectId, fromId);
  const to = await openRelease(actor, projectId, toId);
  return {
    from: from.summary.name,
    to: to.summary.name,
    pairs: await differenceIn(from, to, "pairs"),
    chains: await differenceIn(from, to, "chains"),
    clips: await differenceIn(from, to, "clips"),
  };
}
