import type { Command } from "commander";
import { describeTally, RUN_WORDS } from "@/lib/formats/run-words";
import { counted } from "@/lib/formats/count";
import { getOverview } from "@/lib/pipeline/overview/overview";
import { procedureOf } from "@/lib/pipeline/procedure";
import type { ProjectView } from "@/lib/pipeline/projects";
import { latestRun, type RunView } from "@/lib/pipeline/runs/runs";
import { RunKind } from "@/lib/platform/database/generated/client";
import { OPERATOR } from "@/lib/team/access";
import { dataOption } from "../data-folder";
import { printResult, writeData } from "../output";
import { projectOption, type ProjectOptions, withProject } from "../project";
import { statusOfStudy } from "../study/status";

async function statusOfChains({ id }: ProjectView): Promise<{ data: object; lines: string[] }> {
  const { items, stages, drafts, verified, qa } = await getOverview(OPERATOR, id);
  const clips = Object.entries(stages)
    .filter(([, count]) => count > 0)
    .map(([stage, count]) => `${count} ${stage.replace("_", " ")}`);
  const ready = items - stages.converting - stages.failed;
  return {
    data: { items, ready, failed: stages.failed, drafts, verified, qa },
    lines: [
      `${counted(items, "clip")}${clips.length > 0 ? `: ${clips.join(", ")}` : ""}`,
      `${counted(drafts, "chain")} drafted, ${verified} verified`,
      `QA pairs: ${qa.pending} pending, ${qa.approved} approved, ${qa.rejected} rejected`,
    ],
  };
}

function describeJob(run: RunView): string {
  return `${RUN_WORDS[run.kind].doing} (${run.state}): ${describeTally(run)} ${run.failure ?? ""}`.trimEnd();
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
    .description("count a project's clips, chains and QA pairs at each stage, or a study's records")
    .addOption(projectOption())
    .option("--json", "print one JSON object")
    .addOption(dataOption())
    .action((options: ProjectOptions & { json?: boolean }) =>
      withProject(options, async (project) => {
        const { data, lines } = await (procedureOf(project).isAdjudicated ? statusOfChains : statusOfStudy)(
          project,
        );
        if (options.json) await writeData(`${JSON.stringify(data)}\n`);
        else
          printResult(
            [project.name, ...lines, ...(await openJobs(project.id)).map(describeJob)].join("\n  "),
          );
      }),
    );
}
