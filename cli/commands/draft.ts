import { type Command, InvalidArgumentError, Option } from "commander";
import { counted } from "@/lib/formats/count";
import { type DraftingOrder, startDrafting } from "@/lib/pipeline/drafting/start-drafting";
import { listModelChoices, type ModelChoice } from "@/lib/pipeline/models/models";
import { latestRun, listFailures, type RunView } from "@/lib/pipeline/runs/runs";
import { ExpectedError, isExpectedError } from "@/lib/platform/errors";
import { OPERATOR } from "@/lib/team/access";
import { dataOption } from "../data-folder";
import { followRun } from "../follow-run";
import { EXIT, printNote, printResult, writeData } from "../output";
import { projectOption, type ProjectOptions, withProject } from "../project";

interface DraftOptions extends ProjectOptions {
  model?: string;
  again?: boolean;
  failed?: boolean;
  limit?: number;
  json?: boolean;
}

function parseLimit(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It is a whole number, 1 or more.");
  return Number(text);
}

async function chooseModel(name: string | undefined): Promise<ModelChoice> {
  const models = await listModelChoices(OPERATOR);
  if (models.length === 0) {
    throw new ExpectedError(
      "invalid",
      "No model is set up. An admin adds one in the browser, under Models. Clips can also be opened without drafts.",
    );
  }
  const alike = models.filter(
    (model) => name === undefined || model.name.toLowerCase() === name.toLowerCase(),
  );
  const chosen = alike.length === 1 ? alike[0] : alike.find((model) => model.name === name);
  if (chosen) return chosen;
  const fault = name === undefined ? "Choose a model with --model." : `There is no model named "${name}".`;
  const names = models.map((model) => `"${model.name}"`).join(", ");
  throw new ExpectedError("invalid", `${fault} The models are ${names}.`);
}

function whichOf({ again, failed }: DraftOptions): DraftingOrder["which"] {
  if (again) return "all";
  return failed ? "failed" : "undrafted";
}

/** Undefined where there is nothing to draft, which is no failure. */
async function startOrJoin(projectId: string, options: DraftOptions): Promise<string | undefined> {
  const latest = await latestRun(projectId, "draft");
  if (latest?.state === "active") {
    printNote(
      `Joining the run that is under way, with "${latest.modelName ?? ""}" and its own choice of clips.`,
    );
    return latest.id;
  }
  const { id: modelId } = await chooseModel(options.model);
  try {
    const order = { modelId, which: whichOf(options), limit: options.limit };
    return (await startDrafting(OPERATOR, projectId, order)).id;
  } catch (error) {
    if (!isExpectedError(error)) throw error;
    if (typeof error.details.runId === "string") return error.details.runId;
    if (error.code !== "unfinished") throw error;
    printNote(error.message);
    return undefined;
  }
}

function summaryOf({ done, total, failed, skipped, waiting }: RunView): string {
  const others = [
    failed > 0 && `${failed} failed (try again with --failed)`,
    skipped > 0 && `${skipped} left alone because people had begun`,
    waiting > 0 && `${waiting} not reached`,
  ];
  return `${[`Drafted ${done} of ${counted(total, "clip")}`, ...others].filter(Boolean).join("; ")}.`;
}

async function draft(projectId: string, options: DraftOptions): Promise<void> {
  const runId = await startOrJoin(projectId, options);
  if (runId === undefined) {
    const nothing = { state: "finished", total: 0, done: 0, failed: 0, skipped: 0, waiting: 0, failures: [] };
    if (options.json) await writeData(`${JSON.stringify(nothing)}\n`);
    return;
  }
  const run = await followRun(runId);
  const failures = await listFailures(OPERATOR, runId);
  for (const { clip, cause } of failures) printNote(`error: ${clip}: ${cause}`);
  if (run.warning) printNote(`warning: ${run.warning}`);
  if (run.state === "stopped") printNote(`The run stopped. ${run.failure ?? ""}`);
  if (run.state === "cancelled") printNote("The run was cancelled.");

  if (options.json) await writeData(`${JSON.stringify({ ...run, failures })}\n`);
  else printResult(summaryOf(run));
  if (run.failed > 0 || run.state !== "finished") process.exitCode = EXIT.problem;
}

export function register(program: Command): void {
  program
    .command("draft")
    .description("have a model draft the chains of clips that have no drafts yet")
    .addOption(projectOption())
    .option("--model <name>", "the model (default: the only one)")
    .addOption(
      new Option("--again", "also replace drafts, on clips that nobody has begun").conflicts("failed"),
    )
    .option("--failed", "only the clips whose last attempt failed")
    .option("--limit <n>", "at most this many clips", parseLimit)
    .addOption(dataOption())
    .option("--json", "print the result as JSON")
    .action((options: DraftOptions) => withProject(options, ({ id }) => draft(id, options)));
}
