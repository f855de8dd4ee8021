import type { Command } from "commander";
import { erase, previewErasure } from "@/lib/pipeline/erasure/erase";
import { erasureSchema } from "@/lib/pipeline/erasure/find-guest";
import { OPERATOR } from "@/lib/team/access";
import { parserOf } from "../account";
import { dataOption } from "../data-folder";
import { printNote, printResult } from "../output";
import { projectOption, type ProjectOptions, withProject } from "../project";

function run(who: string, options: ProjectOptions & { yes?: boolean }): Promise<void> {
  return withProject(options, async ({ id }) => {
    const { rater, erased, releases } = await (options.yes ? erase : previewErasure)(OPERATOR, id, who);
    printResult(`${options.yes ? "Erased" : "This would erase"} the rater ${rater}:`);
    for (const line of erased) printResult(`  ${line}`);
    if (releases.length > 0)
      printResult(`${options.yes ? "Withdrew" : "It would withdraw"}: ${releases.join(", ")}`);
    printNote(
      options.yes
        ? "Copies that were downloaded, backups, and what a model's provider was sent are not reached."
        : "Nothing was changed. Add --yes to erase it all, which cannot be undone.",
    );
  });
}

export function register(program: Command): void {
  program
    .command("erase")
    .description("erase a study's rater who has no account, and withdraw the releases that hold their data")
    .argument(
      "<who>",
      "a Prolific id, rater id, reference or own completion code, or the id of what they wrote",
      parserOf(erasureSchema.shape.who),
    )
    .option("--yes", "erase; without it, only say what would go")
    .addOption(projectOption())
    .addOption(dataOption())
    .action(run);
}
