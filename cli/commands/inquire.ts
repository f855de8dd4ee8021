import { type Command, InvalidArgumentError, Option } from "commander";
import { describeEstimate, describeTally } from "@/lib/formats/run-words";
import { figuresOfInquiry, findInquiry, type InquiryList, listInquiries } from "@/lib/pipeline/inquiry/list";
import type { InquiryOrder } from "@/lib/pipeline/inquiry/order";
import { estimateInquiry, startInquiry } from "@/lib/pipeline/inquiry/start";
import { resumeRun } from "@/lib/pipeline/runs/controls";
import { ExpectedError, isExpectedError } from "@/lib/platform/errors";
import { describeOption, titleOfInquiry } from "@/lib/protocols/inquiry-words";
import { OPERATOR } from "@/lib/team/access";
import { dataOption } from "../data-folder";
import { followRun } from "../follow-run";
import { chooseModel, type JobOptions, NO_RUN, noteOutcome, parseLimit, printEstimate } from "../model-job";
import { printNote, printResult, writeData } from "../output";
import { projectOption, type ProjectOptions, withProject } from "../project";

interface InquireOptions extends ProjectOptions, Omit<JobOptions, "failed"> {
  kind?: string;
  option?: Record<string, string>;
  list?: boolean;
}

function addOption(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (key === undefined || value === undefined) throw new InvalidArgumentError("Write it as NAME=VALUE.");
  return { ...earlier, [key]: value };
}

function describeList({ kinds, inquiries }: InquiryList): string {
  const offered = kinds.flatMap(({ key, about, options = [] }) => [
    `  ${key}: ${about}`,
    ...options.map((option) => `    --option ${describeOption(option)}`),
  ]);
  const asked = inquiries.map((inquiry) => {
    const title = `${inquiry.modelName}: ${titleOfInquiry(kinds, inquiry)}`;
    return `  ${title}. Items answered: ${inquiry.answered} (${inquiry.run?.state ?? "no run"})`;
  });
  return ["Kinds:", ...offered, asked.length > 0 ? "Asked:" : "No model has been asked.", ...asked].join(
    "\n",
  );
}

function onlyKind({ kinds }: InquiryList): string {
  const [first, second] = kinds;
  if (!first) throw new ExpectedError("invalid", "This project's protocol has no questions for models.");
  if (!second) return first.key;
  const keys = kinds.map(({ key }) => key).join(", ");
  throw new ExpectedError("invalid", `Choose a kind with --kind: ${keys}. --list describes them.`);
}

/** Undefined where nothing is left to ask, which is no failure. */
async function startOrJoin(projectId: string, order: InquiryOrder): Promise<string | undefined> {
  try {
    const run = await startInquiry(OPERATOR, projectId, order);
    if (run.estimate) printNote(`Expecting ${describeEstimate(run.estimate)}`);
    return run.id;
  } catch (error) {
    if (!isExpectedError(error)) throw error;
    if (typeof error.details.runId === "string") {
      printNote("Joining the run that is under way, with its own choice of items.");
      return (await resumeRun(OPERATOR, error.details.runId)).id;
    }
    if (error.code !== "unfinished") throw error;
    printNote(error.message);
    return undefined;
  }
}

async function ask(projectId: string, order: InquiryOrder, json: boolean): Promise<void> {
  const runId = await startOrJoin(projectId, order);
  const run = runId === undefined ? undefined : await followRun(runId);
  const failures = run ? await noteOutcome(run, "Run the same command to try the failures again.") : [];
  const inquiry = await findInquiry(OPERATOR, projectId, order);
  const figures = inquiry ? await figuresOfInquiry(OPERATOR, projectId, inquiry.id) : [];
  if (json) {
    const results = Object.fromEntries(figures.map(({ key, value }) => [key, value]));
    const outcome = { ...(run ?? NO_RUN), failures, inquiryId: inquiry?.id ?? null, results };
    await writeData(`${JSON.stringify(outcome)}\n`);
    return;
  }
  if (run) printResult(describeTally(run));
  if (inquiry?.answered === 0) return;
  const width = Math.max(...figures.map(({ label }) => label.length));
  for (const { label, value } of figures) {
    const figure = value?.toFixed(Number.isInteger(value) ? 0 : 3) ?? "undefined";
    printResult(`${label.padEnd(width)}  ${figure}`);
  }
}

async function inquire(projectId: string, options: InquireOptions): Promise<void> {
  const list = await listInquiries(OPERATOR, projectId);
  if (options.list) {
    if (options.json) await writeData(`${JSON.stringify(list)}\n`);
    else printResult(describeList(list));
    return;
  }
  const kind = options.kind ?? onlyKind(list);
  const { id: modelId } = await chooseModel(options.model);
  const order = { kind, modelId, options: options.option, limit: options.limit };
  if (options.dryRun) await printEstimate(await estimateInquiry(OPERATOR, projectId, order), options);
  else await ask(projectId, order, options.json === true);
}

export function register(program: Command): void {
  const list = new Option("--list", "show the kinds with their options, and what has been asked");
  program
    .command("inquire")
    .description("put a study's questions to a model, or go on with them, and print the results")
    .addOption(projectOption())
    .option("--kind <kind>", "which questions (default: the only kind)")
    .option("--option <name=value>", "one of the kind's options; give it once for each", addOption)
    .option("--model <name>", "the model (default: the only one)")
    .option("--limit <n>", "a trial on at most this many items", parseLimit)
    .option("--dry-run", "estimate the calls and tokens, and start nothing")
    .addOption(list.conflicts(["kind", "option", "model", "limit", "dryRun"]))
    .option("--json", "print the result as JSON")
    .addOption(dataOption())
    .action((options: InquireOptions) => withProject(options, ({ id }) => inquire(id, options)));
}
