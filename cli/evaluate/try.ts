import { MOST_TRIAL_CALLS, tryProvider } from "@/lib/pipeline/evaluation/try-provider";
import { ExpectedError } from "@/lib/platform/errors";
import type { Effort } from "@/lib/platform/models/effort";
import { OPERATOR } from "@/lib/team/access";
import { dataFolderOf, type DataOptions, hasDatabase, withDataFolder } from "../data-folder";
import { chooseModel } from "../model-job";
import { EXIT, printNote, printResult } from "../output";

interface TryOptions extends DataOptions {
  model?: string;
  judge?: string;
  tracer?: boolean;
  effort?: Effort;
  dryRun?: boolean;
}

export async function tryModel(options: TryOptions): Promise<void> {
  const folder = dataFolderOf(options);
  if (!hasDatabase(folder)) {
    throw new ExpectedError(
      "invalid",
      `No model is set up in ${folder}. An admin adds one in the browser, under Models.`,
    );
  }
  await withDataFolder(options, async () => {
    const model = await chooseModel(options.model);
    const judge = options.judge === undefined ? model : await chooseModel(options.judge, "--judge");
    const method = options.tracer ? "tracer" : "direct";
    printNote(
      `This makes at most ${MOST_TRIAL_CALLS[method]} calls, paid like any other: ` +
        `"${model.name}" drafts and answers, and "${judge.name}" rates. Nothing is stored.`,
    );
    if (options.dryRun) return;
    const trial = { modelId: model.id, judgeId: judge.id, method, effort: options.effort } as const;
    for await (const { step, ok, message } of tryProvider(OPERATOR, trial)) {
      printResult(`${ok ? "ok    " : "failed"}  ${step.padEnd(6)}  ${message}`);
      if (!ok) process.exitCode = EXIT.problem;
    }
  });
}
