import { type Command, Option } from "commander";
import { counted } from "@/lib/formats/count";
import { getScreening } from "@/lib/pipeline/screening/grid";
import { estimateScreening, startScreening } from "@/lib/pipeline/screening/start-screening";
import { OPERATOR } from "@/lib/team/access";
import { dataOption } from "../data-folder";
import { type JobOptions, runModelJob, withJobOptions } from "../model-job";
import { printResult } from "../output";
import { projectOption, type ProjectOptions, withProject } from "../project";

interface ScreenOptions extends ProjectOptions, JobOptions {
  again?: boolean;
}

async function screen(projectId: string, options: ScreenOptions): Promise<void> {
  const { again } = options;
  const run = await runModelJob(
    {
      projectId,
      kind: "screen",
      estimate: (order) => estimateScreening(OPERATOR, projectId, { ...order, again }),
      start: (order) => startScreening(OPERATOR, projectId, { ...order, again }),
    },
    options,
  );
  if (!run || options.json) return;
  const { kept, out, to_check: toCheck } = (await getScreening(OPERATOR, projectId)).counts;
  printResult(`The project has ${counted(kept, "clip")} kept and ${out.toLocaleString("en")} screened out.`);
  if (toCheck > 0)
    printResult(`Check the ${counted(toCheck, "clip")} that the model marked under Clips → Screening.`);
}

export function register(program: Command): void {
  const command = program
    .command("screen")
    .description("have a model summarise clips, and mark those without a usable episode")
    .addOption(projectOption())
    .addOption(
      new Option("--again", "also the clips that are screened; people's choices stay").conflicts("failed"),
    );
  withJobOptions(command)
    .addOption(dataOption())
    .action((options: ScreenOptions) => withProject(options, ({ id }) => screen(id, options)));
}
