import fs from "node:fs";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { withConnection } from "@/lib/platform/database/connection";
import { migrate, readMigrations } from "@/lib/platform/database/migrate";
import { mediaPath } from "@/lib/platform/media/storage";
import {
  allRows,
  hostedDatabase,
  moveTo,
  query,
  repack,
  restoreHere,
  storedHashes,
  type TarEntry,
  unpack,
} from "@/testing/backups";
import { exportHashes, makeWork } from "@/testing/compatibility/work";
import { createDatabase } from "@/testing/create-database";
import { scratchFolder } from "@/testing/make-video";
import { withdrawReleases } from "../release/withdraw";
import { backUp, type BackupOptions } from "./back-up";
import { checkBackup } from "./check";
import { sha256 } from "./format";

const scratch = scratchFolder();
const good = path.join(scratch, "good.tar");
const newFile = () => path.join(fs.mkdtempSync(path.join(scratch, "out-")), "backup.tar");
const known = readMigrations();
const LATER = { name: "9999_later", sql: 'ALTER TABLE "Project" RENAME COLUMN "isSample" TO "isDemo"' };

let before: { rows: Record<string, string[]>; exports: Record<string, string>; files: string[] };

beforeAll(async () => {
  await makeWork(scratch);
  before = { rows: await allRows(), exports: await exportHashes(), files: storedHashes() };
  await backUp(good);
});

function saved(bytes: Uint8Array | string): string {
  const file = newFile();
  fs.writeFileSync(file, bytes);
  return file;
}

/** The good backup, changed by someone who also puts its checksums right. */
async function rewritten(name: RegExp, change: (content: Buffer) => Buffer | string): Promise<string> {
  const entries = (await unpack(good))
    .slice(0, -1)
    .map((entry) =>
      name.test(entry.name) ? { ...entry, content: Buffer.from(change(entry.content)) } : entry,
    );
  const sums = entries.map((entry) => `${sha256(entry.content)}  ${entry.name}\n`).join("");
  return saved(await repack([...entries, { name: "SHA256SUMS", content: Buffer.from(sums) }]));
}

async function inCopy(): Promise<void> {
  await moveTo(await createDatabase("migrated"));
  await restoreHere(good);
}

describe("restoring", () => {
  test("without superuser rights gives the same rows, files, exports and releases, and work goes on", async () => {
    await moveTo(await hostedDatabase());
    await query('CREATE TABLE "theirs" (n int); INSERT INTO "theirs" VALUES (1)');
    expect(await restoreHere(good)).toEqual({ migrated: [], pausedRuns: 0, missing: [] });
    expect(await allRows()).toEqual({ ...before.rows, theirs: ["(1)"] });
    expect([storedHashes(), await exportHashes()]).toEqual([before.files, before.exports]);

    const { id } = await db().activity.create({ data: { text: "went on" } });
    expect(await db().activity.count({ where: { id: { gte: id } } })).toBe(1);
    await expect(db().session.create({ data: { userId: "nobody", expiresAt: new Date() } })).rejects.toThrow(
      /Foreign key/,
    );
    const { manifest } = await backUp(newFile());
    const leftOut = Object.keys(await allRows()).filter(
      (table) => !manifest.tables.some(({ name }) => name === table),
    );
    expect(leftOut.sort()).toEqual(["GuessCount", "PasswordReset", "Session", "Upload", "theirs"]);
  });

  test("keeps every value, over many parts, past triggers and with an enum's later value", async () => {
    const odd = [
      ...known,
      { name: "9998_enum", sql: `ALTER TYPE "Role" ADD VALUE 'guest'` },
      {
        name: "9999_odd",
        sql: `CREATE TABLE "Odd" (n bigint GENERATED ALWAYS AS IDENTITY, j jsonb, t text, a text[], f float8, b bytea,
            r "Role" DEFAULT 'guest', d timestamptz, size int GENERATED ALWAYS AS (length(t)) STORED);
          CREATE FUNCTION shout() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.t = NEW.t || ''!''; RETURN NEW; END';
          CREATE TRIGGER shouting BEFORE INSERT ON "Odd" FOR EACH ROW EXECUTE FUNCTION shout();
          INSERT INTO "Odd" (t) VALUES ('seeded')`,
      },
    ];
    await moveTo(await createDatabase("migrated"));
    await migrate(config.databaseUrl, odd);
    await query(`INSERT INTO "Odd" (j, t, a, f, b, d) VALUES
        ('null', E'a\\tb\\r\\n\\\\N "é🎬" \\u2028', ARRAY['', NULL, 'NULL', '{,"'], 0.1::float8 + 0.2, '\\x00ff', 'infinity'),
        ('{"n": 12345678901234567890.10}', 'null', '{}', 'NaN', '', '2026-03-04 05:06:07.123456+05:45');
      INSERT INTO "Odd" (t) SELECT repeat('x', 5000) FROM generate_series(1, 500)`);
    const [rows, file] = [await allRows(), newFile()];
    await backUp(file, { known: odd });
    expect((await unpack(file)).filter(({ name }) => name.startsWith("database/Odd/"))).toHaveLength(3);

    await moveTo(await hostedDatabase());
    await restoreHere(file, odd);
    expect(await allRows()).toEqual(rows);
    expect(await query(`INSERT INTO "Odd" (t) VALUES ('a') RETURNING n, t`)).toEqual([{ n: "504", t: "a!" }]);
  });

  test("by a later version loads at the backup's level and migrates, also where it has started once", async () => {
    await moveTo(await hostedDatabase());
    await migrate(config.databaseUrl, [...known, LATER]);
    expect(await restoreHere(good, [...known, LATER])).toMatchObject({ migrated: [LATER.name] });
    expect(await allRows()).toEqual(before.rows);
    expect(await query('SELECT protocol FROM "Project" WHERE "isDemo"')).toEqual([{ protocol: "appraisal" }]);
  });

  test("ends sign-ins, one-time links and uploads, and pauses model jobs but not conversions", async () => {
    await inCopy();
    const [{ id: projectId }, { id: userId }] = [
      await db().project.findFirstOrThrow(),
      await db().user.findFirstOrThrow(),
    ];
    const expiresAt = new Date(Date.now() + 1e9);
    await db().session.create({ data: { userId, expiresAt } });
    await db().passwordReset.create({ data: { userId, expiresAt, tokenHash: "reset" } });
    await db().invitation.create({ data: { projectId, expiresAt, tokenHash: "invitation" } });
    await db().upload.create({ data: { projectId, fileName: "half.mp4", bytes: 9 } });
    for (const kind of ["draft", "convert"] as const)
      await db().run.create({ data: { projectId, kind, workerId: "gone" } });
    const file = newFile();
    await backUp(file);

    await moveTo(await createDatabase("migrated"));
    expect(await restoreHere(file)).toMatchObject({ pausedRuns: 1 });
    expect(await allRows()).toMatchObject({ Session: [], PasswordReset: [], Invitation: [], Upload: [] });
    expect(await query('SELECT kind, state, "workerId" FROM "Run" ORDER BY kind')).toEqual([
      { kind: "draft", state: "paused", workerId: null },
      { kind: "convert", state: "active", workerId: null },
    ]);
  });

  test("is refused where there is work, or another connection", async () => {
    await expect(restoreHere(good)).rejects.toThrow(/holds work \(1 model, 3 projects, \d+ accounts\)/);
    expect(await allRows()).toEqual(before.rows);
    await moveTo(await createDatabase("migrated"));
    await withConnection(config.databaseUrl, () => expect(restoreHere(good)).rejects.toThrow(/is in use/));
  });

  test("that fails or is stopped leaves no table and no file, and can be run again", async () => {
    await moveTo(await hostedDatabase());
    const orphans = await rewritten(/^database\/Project\//, (content) =>
      gzipSync(
        gunzipSync(content)
          .toString()
          .replace(/^\["[^"]*"/, '["other"'),
      ),
    );
    await expect(restoreHere(orphans)).rejects.toThrow(
      /is damaged: its rows do not fit together .*foreign key/,
    );
    const failing = [...known, { ...LATER, sql: "SELECT missing" }];
    await expect(restoreHere(good, failing)).rejects.toThrow(/9999_later failed/);
    const stopping = new AbortController();
    const onProgress = () => void (storedHashes().length > 2 && stopping.abort());
    await expect(restoreHere(good, known, { signal: stopping.signal, onProgress })).rejects.toThrow(
      /aborted/,
    );
    expect([await allRows(), storedHashes()]).toEqual([{}, []]);
    expect(await query("SELECT FROM pg_type WHERE typtype = 'e'")).toEqual([]);
    await restoreHere(good);
    expect(await exportHashes()).toEqual(before.exports);
  });
});

describe("a backup is refused with the cause", () => {
  const withEntries = async (change: (entries: TarEntry[]) => TarEntry[]) =>
    saved(await repack(change(await unpack(good))));
  const withStray = (stray: Partial<TarEntry>) => () =>
    withEntries((entries) =>
      entries.toSpliced(1, 0, { name: "secret", content: Buffer.from("x"), ...stray }),
    );
  const withManifest = (changes: (manifest: { migrations: object[] }) => object) => () =>
    rewritten(/^manifest/, (content) => {
      const manifest = JSON.parse(content.toString());
      return JSON.stringify({ ...manifest, ...changes(manifest) });
    });

  test.each<[string, () => string | Promise<string>, RegExp]>([
    ["missing", newFile, /no such file/],
    ["a folder", () => scratch, /It is a folder/],
    ["empty", () => saved(""), /It is empty/],
    ["a text", () => saved("text\n".repeat(200)), /is not a backup/],
    ["compressed", () => saved(gzipSync(fs.readFileSync(good))), /gunzip it first/],
    ["another tar", () => withEntries((entries) => entries.slice(1)), /is not a backup/],
    ["a release", withManifest(() => ({ format: "undertone-release" })), /is not a backup/],
    ["cut between entries", () => withEntries((entries) => entries.slice(0, -1)), /is cut off/],
    [
      "short of an entry",
      () => withEntries((entries) => entries.toSpliced(-2, 1)),
      /media\/.* is missing from it/,
    ],
    ["with an entry twice", () => withEntries((entries) => [entries[0], ...entries]), /manifest.json twice/],
    ["with a path that climbs", withStray({ name: "media/../../x" }), /holds "media\/..\/..\/x".*not safe/],
    ["with an absolute path", withStray({ name: "/x" }), /not safe/],
    ["with a link", withStray({ type: "symlink", linkname: "elsewhere" }), /the symlink "secret".*not safe/],
    [
      "of a newer format",
      withManifest(() => ({ format_version: 2, tables: 1 })),
      /newer Undertone.*version 2/,
    ],
    [
      "with a later migration",
      withManifest(({ migrations }) => ({ migrations: [...migrations, { name: "9999_later", sha256: "" }] })),
      /newer Undertone.*9999_later/,
    ],
    [
      "with another text of a migration",
      withManifest(() => ({ migrations: [{ name: known[0].name, sha256: "" }] })),
      /migration 0001_initial differs/,
    ],
  ])("%s", async (_, make, cause) => {
    await expect(checkBackup(await make())).rejects.toThrow(cause);
  });

  test("wherever it is cut, and whichever entry has a wrong bit in its header or its content", async () => {
    const bytes = fs.readFileSync(good);
    for (let length = 1000; length < bytes.length - 1024; length += 20_011) {
      await expect(checkBackup(saved(bytes.subarray(0, length))), `at ${length}`).rejects.toThrow(
        /is cut off/,
      );
    }
    const entries = await unpack(good);
    for (const { name, content } of [entries[1], entries.at(-2)!, entries.at(-1)!]) {
      const start = bytes.indexOf(content);
      for (const at of [start - 500, start + 5]) {
        const flipped = Buffer.from(bytes);
        flipped[at] ^= 1;
        await expect(checkBackup(saved(flipped)), name).rejects.toThrow(/is damaged/);
      }
    }
  });
});

describe("backing up", () => {
  /** Stops the backup's first snapshot half way, until `meanwhile` is done. */
  async function backUpAround(meanwhile: () => Promise<unknown>): Promise<string> {
    const file = newFile();
    await withConnection(config.databaseUrl, async (client) => {
      await client.query('BEGIN; LOCK TABLE "Material"');
      const backup = backUp(file);
      await expect
        .poll(() => query("SELECT FROM pg_locks WHERE NOT granted AND relation = '\"Material\"'::regclass"))
        .toHaveLength(1);
      await meanwhile();
      await client.query("COMMIT");
      expect(await backup).toMatchObject({ lost: [] });
    });
    await moveTo(await createDatabase("migrated"));
    expect(await restoreHere(file)).toMatchObject({ missing: [] });
    return file;
  }

  test("takes one moment, whatever is written and deleted meanwhile", async () => {
    await inCopy();
    await backUpAround(async () => {
      await db().qaPair.deleteMany();
      await db().user.create({ data: { email: "late", name: "late", passwordHash: "" } });
    });
    expect(await allRows()).toEqual(before.rows);
  });

  test("begins again where a release is withdrawn under it, and holds nothing of that release", async () => {
    await inCopy();
    const release = await db().release.findFirstOrThrow({ where: { project: { protocol: "appraisal" } } });
    await backUpAround(() => withdrawReleases(release.projectId, { id: release.id }));
    expect(await db().release.count({ where: { withdrawnAt: { not: null } } })).toBe(1);
    expect(storedHashes()).not.toContain(release.manifestHash);
  });

  test("copies a linked video, names a missing and a damaged one, and keeps all else", async () => {
    await inCopy();
    const clips = await db().item.findMany({
      where: { playableHash: { not: null } },
      orderBy: { key: "asc" },
    });
    const [missing, damaged, linked] = clips.map(({ playableHash }) => playableHash!);
    const elsewhere = saved(fs.readFileSync(mediaPath(linked)));
    for (const hash of [missing, linked]) fs.rmSync(mediaPath(hash));
    fs.symlinkSync(elsewhere, mediaPath(linked));
    fs.writeFileSync(mediaPath(damaged), fs.readFileSync(mediaPath(damaged)).fill(0, 0, 9));
    const file = newFile();
    const faults = (await backUp(file)).lost.map(({ fault, description }) => `${fault}: ${description}`);
    expect(faults.sort()).toEqual([
      `damaged: the video "${clips[1].key}" of Videos`,
      `missing: the video "${clips[0].key}" of Videos`,
    ]);
    expect(await checkBackup(file)).toMatchObject({ lostFiles: 2 });

    await moveTo(await createDatabase("migrated"));
    expect((await restoreHere(file)).missing.map(({ hash }) => hash)).toEqual([missing, damaged].sort());
    expect(storedHashes()).toEqual(before.files.filter((hash) => ![missing, damaged].includes(hash)));
  });

  test("is refused with a store that has none of the files, and the earlier backup stays", async () => {
    await moveTo(config.databaseUrl);
    const file = saved("earlier");
    await expect(backUp(file, { replaces: true })).rejects.toThrow(
      /None of .* is in the data folder.*--no-media/,
    );
    expect(fs.readFileSync(file, "utf8")).toBe("earlier");
    expect(await backUp(newFile(), { withoutMedia: true })).toMatchObject({ lost: [] });
  });

  test("writes a private file, replaces one only when told to, and leaves it alone when stopped", async () => {
    const file = saved("earlier");
    await expect(backUp(file)).rejects.toThrow(/exists. Choose another name, or replace it with --force/);
    await expect(backUp(scratch, { replaces: true })).rejects.toThrow(/is not an ordinary file/);
    await expect(backUp(path.join(newFile(), "x"))).rejects.toThrow(/there is no such folder/);
    for (const stage of ["database", "files"]) {
      const stopping = new AbortController();
      const onProgress: BackupOptions["onProgress"] = (now) => void (now === stage && stopping.abort());
      await expect(backUp(file, { replaces: true, signal: stopping.signal, onProgress })).rejects.toThrow();
    }
    const late = newFile();
    await expect(backUp(late, { onProgress: () => fs.writeFileSync(late, "earlier") })).rejects.toThrow(
      /exists/,
    );
    for (const each of [file, late]) {
      expect([fs.readdirSync(path.dirname(each)), fs.readFileSync(each, "utf8")]).toEqual([
        ["backup.tar"],
        "earlier",
      ]);
    }
    await backUp(file, { replaces: true });
    expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  });
});
