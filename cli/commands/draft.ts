import { type Command, InvalidArgumentError, Option } from "commander";
import type { DraftingOrder } from "@/lib/pipeline/drafting/order";
import { estimateDrafting, startDrafting } from "@/lib/pipeline/drafting/start-drafting";
import type { ModelOrder } from "@/lib/pipeline/runs/model-run";
import { type Effort, effortSchema } from "@/lib/platform/models/effort";
import { DRAFTING_METHODS, type DraftingMethod } from "@/lib/protocols/prompt-text";
import { TRACER_STAGES, type TracerStage } from "@/lib/protocols/tracing";
import { OPERATOR } from "@/lib/team/access";
import { dataOption } from "../data-folder";
import { chooseModel, type JobOptions, runModelJob, withJobOptions } from "../model-job";
import { projectOption, type ProjectOptions, withProject } from "../project";

type ByStage<T> = Partial<Record<TracerStage, T>>;

interface DraftOptions extends ProjectOptions, JobOptions {
  method: DraftingMethod;
  effort?: Effort;
  stageModel?: ByStage<string>;
  stageEffort?: ByStage<Effort>;
  sound?: boolean;
  builtInPrompts?: boolean;
  again?: boolean;
  compare?: boolean;
}

function parseEffort(text: string): Effort {
  const { data } = effortSchema.safeParse(text);
  if (!data) throw new InvalidArgumentError(`The efforts are ${effortSchema.options.join(", ")}.`);
  return data;
}

/** Reads `roster,observe=VALUE`, and adds it to what the same flag said before. */
function byStage<T>(parse: (text: string) => T): (text: string, before?: ByStage<T>) => ByStage<T> {
  return (text, before) => {
    const [, names = "", value = ""] = /^([^=]+)=(.+)$/.exec(text) ?? [];
    const stages = names.split(",").map((name) => name.trim().toLowerCase());
    if (!stages.every((name) => TRACER_STAGES.some((stage) => stage === name))) {
      throw new InvalidArgumentError(`Write STAGES=VALUE. The stages are ${TRACER_STAGES.join(", ")}.`);
    }
    return { ...before, ...Object.fromEntries(stages.map((stage) => [stage, parse(value)])) };
  };
}

function whichOf({ again, compare }: DraftOptions): DraftingOrder["which"] {
  if (again) return "all";
  return compare ? "compare" : "undrafted";
}

async function orderOf(order: ModelOrder, options: DraftOptions): Promise<DraftingOrder> {
  const { method, effort, sound, builtInPrompts, stageModel, stageEffort } = options;
  const stages: DraftingOrder["stages"] = {};
  for (const stage of TRACER_STAGES) {
    const [name, own] = [stageModel?.[stage], stageEffort?.[stage]];
    if (name ?? own) stages[stage] = { modelId: name && (await chooseModel(name)).id, effort: own };
  }
  return { ...order, which: whichOf(options), method, effort, stages, sound, builtInPrompts };
}

async function draft(projectId: string, options: DraftOptions): Promise<void> {
  await runModelJob(
    {
      projectId,
      kind: "draft",
      estimate: async (order) => estimateDrafting(OPERATOR, projectId, await orderOf(order, options)),
      start: async (order) => startDrafting(OPERATOR, projectId, await orderOf(order, options)),
    },
    options,
  );
}

export function register(program: Command): void {
  const command = program
    .command("draft")
    .description("have a model draft the chains of clips that have no drafts yet")
    .addOption(projectOption());
  const ordering = [
    new Option("--method <method>", "TRACER, which cites its evidence, or one cheap call a clip")
      .choices(DRAFTING_METHODS)
      .default("tracer"),
    new Option("--effort <effort>", "how hard a reasoning model thinks").choices(effortSchema.options),
    new Option(
      "--stage-model <stages=name>",
      "another model for some of TRACER's stages: roster,observe=Qwen",
    ).argParser(byStage((name) => name)),
    new Option("--stage-effort <stages=effort>", "another effort for some stages: derive=high").argParser(
      byStage(parseEffort),
    ),
    new Option("--sound", "have TRACER observe the video with its sound (Gemini)"),
    new Option("--built-in-prompts", "leave the project's own prompts aside"),
    new Option("--again", "also replace drafts, on clips that nobody has begun"),
    new Option(
      "--compare",
      "draft drafted clips a second time, and offer one of the two at random",
    ).conflicts("again"),
  ];
  withJobOptions(command);
  // A run that is tried again keeps what it was ordered with.
  for (const option of ordering) command.addOption(option.conflicts("failed"));
  command
    .addOption(dataOption())
    .action((options: DraftOptions) => withProject(options, ({ id }) => draft(id, options)));
}
