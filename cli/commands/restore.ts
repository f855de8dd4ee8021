import type { Command } from "commander";
import { counted } from "@/lib/formats/count";
import { type CheckedBackup, checkBackup } from "@/lib/pipeline/backup/check";
import { markOfSecret } from "@/lib/pipeline/backup/format";
import { restore, type Restored } from "@/lib/pipeline/backup/restore";
import { inUse, requireVacant, withVacantDatabase } from "@/lib/pipeline/backup/target";
import type { Watch } from "@/lib/pipeline/backup/watch";
import { config } from "@/lib/platform/config";
import { withConnection } from "@/lib/platform/database/connection";
import { describeEngine } from "@/lib/platform/database/engine";
import { readMigrations } from "@/lib/platform/database/migrate";
import { checkExternal } from "@/lib/platform/database/open";
import { resetAfterRestore } from "@/lib/platform/shared-settings";
import { contentsOf, parseFile, reportLost } from "../backup/describe";
import { FolderBefore, isHeld } from "../backup/folder-before";
import { withWatch } from "../backup/watch";
import { dataFolderOf, type DataOptions, dataOption, withFolderAsItIs } from "../data-folder";
import { EXIT, printNote, printResult } from "../output";

interface Options extends DataOptions {
  check?: boolean;
}

interface Outcome extends Restored {
  backup: CheckedBackup;
  engine: string;
  hasItsSecret: boolean;
}

const STOPPED = "Nothing was restored.";

function describe({ manifest }: CheckedBackup): string {
  return `the backup of ${manifest.created_at.slice(0, 16).replace("T", " ")} UTC: ${contentsOf(manifest)}`;
}

/** Before the long reading, and before opening the folder adds anything to it. */
async function refuseEarly(folder: string, place: string): Promise<void> {
  const url = process.env.DATABASE_URL;
  if (await isHeld(folder)) throw inUse(`The data folder ${folder}`);
  if (!url) return;
  await checkExternal(url);
  await withConnection(url, (client) => requireVacant(client, readMigrations(), place));
}

async function restoreInto(options: Options, file: string, watch: Watch): Promise<Outcome> {
  const folder = dataFolderOf(options);
  const place = process.env.DATABASE_URL ? "The database at DATABASE_URL" : `The data folder ${folder}`;
  await refuseEarly(folder, place);
  const backup = await checkBackup(file, watch);
  const secret = process.env.UNDERTONE_SECRET ? undefined : backup.secret;
  const before = new FolderBefore(folder);
  let toPutBack: FolderBefore | undefined;
  try {
    return await withFolderAsItIs(options, ({ record }) =>
      withVacantDatabase(config.databaseUrl, { known: backup.known, place }, async (client) => {
        // Only now is it sure that no other restore is filling this folder.
        toPutBack = before;
        if (secret) before.replaceSecret(secret);
        const hasItsSecret = markOfSecret(secret ?? config.secret) === backup.manifest.secret_mark;
        const restored = await restore(client, backup, watch);
        await resetAfterRestore(client, record);
        return {
          ...restored,
          backup,
          hasItsSecret,
          engine: describeEngine(record),
        };
      }),
    );
  } catch (error) {
    await toPutBack?.putBack();
    throw error;
  }
}

function report(
  folder: string,
  { backup, engine, migrated, pausedRuns, hasItsSecret, missing }: Outcome,
): void {
  printResult(`Restored ${describe(backup)}.`);
  printNote(`The work is in ${folder}, on ${engine}. Everyone signs in again.`);
  if (migrated.length > 0) printNote(`Updated the database with: ${migrated.join(", ")}.`);
  if (pausedRuns > 0)
    printNote(`Paused ${counted(pausedRuns, "unfinished model job")}, for a lead to resume.`);
  if (!hasItsSecret) {
    const source = backup.secret
      ? `it is in the backup: tar -xOf ${backup.file} secret`
      : "it is not in the backup";
    printNote(
      "The work was done under another secret, without which model keys must be entered again and participants' " +
        `passes are void. To keep them, set UNDERTONE_SECRET to that one (${source}).`,
    );
  }
  const advice = backup.manifest.media
    ? "They were lost before the backup was made. Import the videos again."
    : "This backup has no media: copy media/ from the old data folder.";
  reportLost(
    missing,
    `The work is restored, but ${counted(missing.length, "file")} cannot be found. ${advice}`,
  );
}

async function check(file: string): Promise<void> {
  const backup = await withWatch(STOPPED, (watch) => checkBackup(file, watch));
  printResult(`${file} can be restored. It is ${describe(backup)}.`);
  if (backup.lostFiles === 0) return;
  printNote(`It lacks ${counted(backup.lostFiles, "file")}, lost before it was made.`);
  process.exitCode = EXIT.problem;
}

export function register(program: Command): void {
  program
    .command("restore")
    .description("check a backup, and load it into a data folder or database that holds no work")
    .argument("<file>", "a file that `undertone backup` wrote", parseFile)
    .option("--check", "only read the backup through, and say whether it can be restored")
    .addOption(dataOption())
    .action(async (file: string, options: Options) => {
      if (options.check) return check(file);
      report(dataFolderOf(options), await withWatch(STOPPED, (watch) => restoreInto(options, file, watch)));
    });
}
