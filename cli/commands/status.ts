import type { Command } from "commander";
import { counted } from "@/lib/formats/count";
import { getOverview, type Overview } from "@/lib/pipeline/overview/overview";
import { OPERATOR } from "@/lib/team/access";
import { dataOption } from "../data-folder";
import { printResult, writeData } from "../output";
import { projectOption, type ProjectOptions, withProject } from "../project";

function asJson({ items, stages, drafts, verified, qa }: Overview): string {
  const ready = items - stages.converting - stages.failed;
  return `${JSON.stringify({ items, ready, failed: stages.failed, drafts, verified, qa })}\n`;
}

function asText(name: string, { items, stages, drafts, verified, qa, drafting }: Overview): string {
  const clips = Object.entries(stages)
    .filter(([, count]) => count > 0)
    .map(([stage, count]) => `${count} ${stage.replace("_", " ")}`);
  const lines = [
    name,
    `  ${counted(items, "clip")}${clips.length > 0 ? `: ${clips.join(", ")}` : ""}`,
    `  ${counted(drafts, "chain")} drafted, ${verified} verified`,
    `  QA pairs: ${qa.pending} pending, ${qa.approved} approved, ${qa.rejected} rejected`,
  ];
  if (drafting?.state === "active")
    lines.push(`  Drafting: ${drafting.total - drafting.waiting} of ${drafting.total}`);
  if (drafting?.failure) lines.push(`  Drafting stopped: ${drafting.failure}`);
  return lines.join("\n");
}

export function register(program: Command): void {
  program
    .command("status")
    .description("count a project's clips, chains and QA pairs at each stage")
    .addOption(projectOption())
    .option("--json", "print one JSON object")
    .addOption(dataOption())
    .action((options: ProjectOptions & { json?: boolean }) =>
      withProject(options, async (project) => {
        const overview = await getOverview(OPERATOR, project.id);
        if (options.json) await writeData(asJson(overview));
        else printResult(asText(project.name, overview));
      }),
    );
}
