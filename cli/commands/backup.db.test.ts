import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { checkBackup } from "@/lib/pipeline/backup/check";
import { config } from "@/lib/platform/config";
import { db, disconnect } from "@/lib/platform/database/client";
import { withConnection } from "@/lib/platform/database/connection";
import { prepare } from "@/scripts/prepare.mjs";
import { query } from "@/testing/backups";
import { BIN, eventually, launch, nameNoDatabase } from "@/testing/launch";
import { scratchFolder } from "@/testing/make-video";
import { giveVideo } from "@/testing/releases";
import { approveAll, exported, newStudy, verifyNext } from "@/testing/study";
import { withDataFolder } from "../data-folder";

const scratch = scratchFolder();
const inScratch = (name: string) => path.join(scratch, name);
let projectId: string;

beforeAll(async () => {
  await prepare("cli");
  const study = await newStudy();
  projectId = study.projectId;
  await giveVideo(study.itemIds[0]);
  await db().media.deleteMany({ where: { playedFor: { none: {} } } });
  await verifyNext(study.annotator, projectId);
  await approveAll(study.lead, projectId);
  fs.writeFileSync(path.join(config.dataFolder, "secret"), config.secret);
});

async function undertone(...args: string[]) {
  const { exitCode, output } = launch(...args);
  return { code: await exitCode, ...output };
}

/** Until the test ends, the program has one more migration. */
function updateProgram(sql: string): void {
  const program = fs.mkdtempSync(inScratch("program-"));
  const migrations = path.join(program, "prisma", "migrations");
  fs.cpSync(path.join(config.programFolder, "prisma", "migrations"), migrations, { recursive: true });
  fs.symlinkSync(path.join(config.programFolder, "dist"), path.join(program, "dist"));
  fs.mkdirSync(path.join(migrations, "9999_later"));
  fs.writeFileSync(path.join(migrations, "9999_later", "migration.sql"), sql);
  vi.stubEnv("UNDERTONE_PROGRAM", program);
}

test("work moves from DATABASE_URL to PGlite and to Postgres, is upgraded there, and can go back", async () => {
  const expected = [(await exported(projectId)).text, config.secret];
  const work = async () => [(await exported(projectId)).text, config.secret];
  const [first, second, lite, data] = ["first.tar", "second.tar", "lite", "data"].map(inScratch);
  expect(await undertone("backup", first)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/first.tar: 1 project, \d+ rows, 1 file \(45 B\)/),
  });
  await disconnect();

  nameNoDatabase("pglite");
  const onPglite = await undertone("restore", first, "--data", lite);
  expect(onPglite).toMatchObject({ code: 0, stderr: expect.stringContaining("on PGlite") });
  expect(await undertone("backup", second, "--data", lite)).toMatchObject({ code: 0 });

  nameNoDatabase("postgres");
  expect(await undertone("restore", second, "--data", data)).toMatchObject({ code: 0 });
  await withDataFolder({ data }, async () => {
    expect(await work()).toEqual(expected);
    vi.stubEnv("DATABASE_URL", undefined);
    expect(await undertone("restore", first)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("is in use"),
    });
  });

  const { programFolder } = config;
  const notes = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  updateProgram('DELETE FROM "QaPair"');
  const pairs = await withDataFolder({ data }, () => db().qaPair.count());
  const said = notes.mock.calls.join("");
  notes.mockRestore();
  const kept = path.join(data, "backups", "before-9999_later.tar");
  expect([pairs, said]).toEqual([0, expect.stringContaining(`backed it up to ${kept}`)]);

  vi.stubEnv("UNDERTONE_PROGRAM", programFolder);
  await expect(withDataFolder({ data }, work)).rejects.toThrow(
    /9999_later, which this Undertone does not know/,
  );
  const earlier = inScratch("earlier");
  fs.cpSync(path.join(data, "media"), path.join(earlier, "media"), { recursive: true });
  expect(await undertone("restore", kept, "--data", earlier)).toMatchObject({ code: 0 });
  expect(await withDataFolder({ data: earlier }, work)).toEqual(expected);
});

test("Ctrl-C, and a disk that takes no more, leave no file", async () => {
  const folder = fs.mkdtempSync(inScratch("out-"));
  const file = path.join(folder, "backup.tar");
  await withConnection(config.databaseUrl, async (client) => {
    await client.query('BEGIN; LOCK TABLE "Verdict"');
    const backup = launch("backup", file);
    const waiting = `SELECT FROM pg_locks WHERE NOT granted AND relation = '"Verdict"'::regclass`;
    await eventually(async () => expect(await query(waiting)).toHaveLength(1));
    expect(fs.readdirSync(folder)).toEqual([expect.stringMatching(/\.part$/)]);
    expect([await backup.stop("SIGINT"), backup.output.stderr]).toEqual([
      1,
      "undertone: Stopped. No backup was made.\n",
    ]);
  });

  const limited = spawnSync("sh", [
    "-c",
    'ulimit -f 32; exec "$@"',
    "sh",
    process.execPath,
    BIN,
    "backup",
    file,
  ]);
  expect([limited.status, limited.stderr.toString()]).toEqual([
    1,
    expect.stringContaining("a file this large"),
  ]);
  expect(fs.readdirSync(folder)).toEqual([]);
});

test("a backup of the database alone holds no video, and the secret only if it may", async () => {
  const file = inScratch("bare.tar");
  expect(await undertone("backup", file, "--no-media", "--no-secret")).toMatchObject({ code: 0 });
  const { secret, checksums } = await checkBackup(file);
  expect([secret, [...checksums.keys()].filter((name) => name.startsWith("media/"))]).toEqual([
    undefined,
    [],
  ]);
});

test("under another secret than the work was done with, no backup is made", async () => {
  await withDataFolder({ data: config.dataFolder }, async () => undefined);
  vi.stubEnv("UNDERTONE_SECRET", "another secret, as a new data folder would make up");
  onTestFinished(() => void vi.unstubAllEnvs());
  const file = inScratch("other-secret.tar");
  expect(await undertone("backup", file)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("another secret"),
  });
  expect(fs.existsSync(file)).toBe(false);
});
