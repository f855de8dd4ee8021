import type { Command } from "commander";
import { describeTally, RUN_WORDS } from "@/lib/formats/run-words";
import { counted } from "@/lib/formats/count";
import { getOverview, type Overview } from "@/lib/pipeline/overview/overview";
import { latestRun, type RunView } from "@/lib/pipeline/runs/runs";
import { RunKind } from "@/lib/platform/database/generated/client";
import { OPERATOR } from "@/lib/team/access";
import { dataOption } from "../data-folder";
import { printResult, writeData } from "../output";
import { projectOption, type ProjectOptions, withProject } from "../project";

function asJson({ items, stages, drafts, verified, qa }: Overview): string {
  const ready = items - stages.converting - stages.failed;
  return `${JSON.stringify({ items, ready, failed: stages.failed, drafts, verified, qa })}\n`;
}

function asText(name: string, { items, stages, drafts, verified, qa }: Overview, runs: RunView[]): string {
  const clips = Object.entries(stages)
    .filter(([, count]) => count > 0)
    .map(([stage, count]) => `${count} ${stage.replace("_", " ")}`);
  const lines = [
    name,
    `  ${counted(items, "clip")}${clips.length > 0 ? `: ${clips.join(", ")}` : ""}`,
    `  ${counted(drafts, "chain")} drafted, ${verified} verified`,
    `  QA pairs: ${qa.pending} pending, ${qa.approved} approved, ${qa.rejected} rejected`,
  ];
  const jobs = runs.map((run) =>
    `  ${RUN_WORDS[run.kind].doing} (${run.state}): ${describeTally(run)} ${run.failure ?? ""}`.trimEnd(),
  );
  return [...lines, ...jobs].join("\n");
}

/** The latest job of each kind, where it has not run its course. */
async function openJobs(projectId: string): Promise<RunView[]> {
  const runs: RunView[] = [];
  for (const kind of Object.values(RunKind)) {
    const run = await latestRun(projectId, kind);
    if (run && run.state !== "finished" && run.state !== "cancelled") runs.push(run);
  }
  return runs;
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
        else printResult(asText(project.name, overview, await openJobs(project.id)));
      }),
    );
}
