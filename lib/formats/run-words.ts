import { counted } from "./count";

type Counts<Name extends string> = Record<Name, number>;
type Estimate = Counts<"clips" | "calls" | "inputTokens" | "outputTokens"> & { unit?: string };
type Usage = { modelName: string } & Counts<
  "calls" | "inputTokens" | "outputTokens" | "uncounted" | "reused"
>;
type Kind = { kind: keyof typeof RUN_WORDS; estimate?: Estimate | null };
type Tally = Kind & { state: string } & Counts<
    "total" | "done" | "failed" | "skipped" | "waiting" | "untried"
  >;

/** The browser and the commands describe a run in the same words. `unit` is what one step is. */
export const RUN_WORDS = {
  draft: { doing: "Drafting", done: "Drafted", unit: "clip" },
  convert: { doing: "Converting", done: "Converted", unit: "clip" },
  judge: { doing: "Judging", done: "Judged", unit: "clip" },
  polish: { doing: "Polishing", done: "Polished", unit: "clip" },
  screen: { doing: "Screening", done: "Screened", unit: "clip" },
  evaluate: { doing: "Evaluating", done: "Evaluated", unit: "clip" },
  diagnose: { doing: "Diagnosing", done: "Diagnosed", unit: "clip" },
  inquire: { doing: "Answering", done: "Answered on", unit: "item" },
};

export function unitOf({ kind, estimate }: Kind): string {
  return estimate?.unit ?? RUN_WORDS[kind].unit;
}

function exact(count: number): string {
  return count.toLocaleString("en");
}

/** An estimate is good for two digits at best. */
export function rough(count: number): string {
  return count.toLocaleString("en", { maximumSignificantDigits: 2 });
}

export function describeEstimate({
  clips,
  unit = "clip",
  calls,
  inputTokens,
  outputTokens,
}: Estimate): string {
  const tokens = `about ${rough(inputTokens)} tokens in and ${rough(outputTokens)} out`;
  return `${counted(calls, "call")} for ${counted(clips, unit)}, with ${tokens}.`;
}

export function describeUsage(usage: Usage): string {
  const { modelName, calls, inputTokens, outputTokens, uncounted, reused } = usage;
  const tokens = calls > uncounted ? `, ${exact(inputTokens)} tokens in and ${exact(outputTokens)} out` : "";
  const parts = [
    `${counted(calls, "call")}${tokens}`,
    uncounted > 0 && `the provider gave no token count for ${exact(uncounted)}`,
    reused > 0 && `${exact(reused)} answered from stored replies, at no cost`,
  ];
  return `${modelName}: ${parts.filter(Boolean).join("; ")}.`;
}

export function describeTally(run: Tally): string {
  const { kind, state, total, done, failed, skipped, waiting, untried } = run;
  const words = RUN_WORDS[kind];
  const hasEnded = state !== "active" && state !== "paused";
  const parts = [
    `${words.done} ${exact(done)} of ${counted(total, unitOf(run))}`,
    failed > 0 && `${exact(failed)} failed`,
    skipped > 0 && `${exact(skipped)} left alone`,
    hasEnded && waiting > 0 && `${exact(waiting)} not reached`,
    untried > 0 && `this trial leaves ${exact(untried)} more`,
  ];
  return `${parts.filter(Boolean).join("; ")}.`;
}
