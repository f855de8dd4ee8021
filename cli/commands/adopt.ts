import { Argument, type Command } from "commander";
import type pg from "pg";
import { counted } from "@/lib/formats/count";
import { missingFiles } from "@/lib/pipeline/backup/named-files";
import { config } from "@/lib/platform/config";
import { withConnection } from "@/lib/platform/database/connection";
import { ExpectedError } from "@/lib/platform/errors";
import { mediaStore } from "@/lib/platform/media/store/current";
import { adoptSetting, type Setting, SETTINGS } from "@/lib/platform/shared-settings";
import { reportLost } from "../backup/describe";
import { upgrade } from "../backup/upgrade";
import { dataFolderOf, type DataOptions, dataOption, hasDatabase, withFolderAsItIs } from "../data-folder";
import { printNote, printResult } from "../output";

async function holdsEveryFile(client: pg.Client): Promise<boolean> {
  const missing = await missingFiles(client);
  reportLost(
    missing,
    `Nothing was changed: ${mediaStore().name} lacks ${counted(missing.length, "file")}. ` +
      "Copy the media there, or add --force to go on without them.",
  );
  return missing.length === 0;
}

async function adopt(setting: Setting, options: DataOptions & { force?: boolean }): Promise<void> {
  const folder = dataFolderOf(options);
  if (!hasDatabase(folder)) {
    throw new ExpectedError("not_found", `${folder} holds no work. Name the data folder with --data.`);
  }
  await withFolderAsItIs(options, async ({ record }) => {
    await upgrade(record);
    await withConnection(config.databaseUrl, async (client) => {
      if (setting === "store" && !options.force && !(await holdsEveryFile(client))) return;
      await adoptSetting(client, record, setting);
      printResult(
        setting === "store"
          ? `The database now has its media in ${mediaStore().name}.`
          : "The database now goes with this secret. Sign-ins, model keys and participants' passes from another are void.",
      );
      printNote(`Give every process this ${setting}, and start again those that are running.`);
    });
  });
}

export function register(program: Command): void {
  program
    .command("adopt")
    .description("after changing the secret or moving the media, make the new one the database's own")
    .addArgument(new Argument("<setting>", "what was changed").choices(SETTINGS))
    .option("--force", "adopt a store although files are missing from it")
    .addOption(dataOption())
    .action(adopt);
}
