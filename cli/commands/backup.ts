import type { Command } from "commander";
import { counted } from "@/lib/formats/count";
import { backUp } from "@/lib/pipeline/backup/back-up";
import { ExpectedError } from "@/lib/platform/errors";
import { requireSameSecret } from "@/lib/platform/shared-settings";
import { contentsOf, parseFile, reportLost } from "../backup/describe";
import { withWatch } from "../backup/watch";
import { dataFolderOf, type DataOptions, dataOption, hasDatabase, withFolderAsItIs } from "../data-folder";
import { printNote, printResult } from "../output";

interface Options extends DataOptions {
  force?: boolean;
  media: boolean;
  secret: boolean;
}

async function run(file: string, options: Options): Promise<void> {
  const folder = dataFolderOf(options);
  if (!hasDatabase(folder)) {
    throw new ExpectedError(
      "not_found",
      `${folder} holds no work to back up. Name the data folder with --data.`,
    );
  }
  const choices = { replaces: options.force, withoutMedia: !options.media, withoutSecret: !options.secret };
  const { manifest, hasSecret, lost } = await withWatch("No backup was made.", (watch) =>
    withFolderAsItIs(options, async ({ record }) => {
      await requireSameSecret(record);
      return backUp(file, { ...choices, ...watch });
    }),
  );
  printResult(`Backed up to ${file}: ${contentsOf(manifest)}.`);
  printNote(
    hasSecret
      ? "It holds everyone's data, and the secret that opens the model keys. Keep it private, on another disk."
      : "It does not hold the secret, which opens the model keys and participants' passes. Keep a copy of that too.",
  );
  reportLost(lost, `The backup was made, but it lacks ${counted(lost.length, "file")}. All else is in it.`);
}

export function register(program: Command): void {
  program
    .command("backup")
    .description("write the database and the media into one file, while people work")
    .argument("<file>", "the backup to write, such as undertone.tar", parseFile)
    .option("--force", "replace the file if it exists, once the new one is whole")
    .option("--no-media", "the database alone, without videos and releases' files")
    .option("--no-secret", "leave out the secret that opens the model keys")
    .addOption(dataOption())
    .action(run);
}
