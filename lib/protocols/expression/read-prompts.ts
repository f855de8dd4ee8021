import { counted } from "@/lib/formats/count";
import { foldKey } from "@/lib/formats/file-names";
import type { JsonLines } from "@/lib/formats/json-lines";
import { type Problem, quoted } from "@/lib/formats/problem";
import { groupBy } from "@/lib/stats/groups";
import { type Prompt, promptSchema } from "./prompts";
import { describeFaults, isRecord } from "./shape-fault";
import { EMOTION_DEFINITIONS } from "./vocabulary";

export interface PromptsFile {
  /** All that the file holds beside its prompts. */
  header: Record<string, unknown>;
  prompts: Prompt[];
  problems: Problem[];
}

const error = (message: string): Problem => ({ severity: "error", message });
const warning = (message: string): Problem => ({ severity: "warning", message });

export function someOf(names: readonly string[]): string {
  return `${names.slice(0, 3).map(quoted).join(", ")}${names.length > 3 ? ", …" : ""}`;
}

export async function sha256Of(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The benchmark's object with its `prompts`, or else a bare list of them. */
function entriesOf(values: readonly unknown[]): {
  header: PromptsFile["header"];
  entries: readonly unknown[];
} {
  const [whole] = values;
  if (values.length !== 1 || !isRecord(whole) || "prompt_id" in whole) return { header: {}, entries: values };
  const { prompts, ...header } = whole;
  return { header, entries: Array.isArray(prompts) ? prompts : [] };
}

async function readEntry(entry: unknown): Promise<Prompt | string> {
  const { data, error: faults } = promptSchema.safeParse(entry);
  if (faults) return describeFaults(faults);
  const hash = await sha256Of(data.prompt);
  if (!data.prompt_sha256 || data.prompt_sha256.trim().toLowerCase() === hash) return data;
  return `Its text is not the one that prompt_sha256 was made from: the text's hash is ${hash}.`;
}

function faultOfPair([first, second, ...more]: readonly Prompt[]): string | undefined {
  if (!first || !second) return undefined;
  if (more.length > 0) return `has ${counted(more.length + 2, "prompt")}, and needs one weak and one strong`;
  if (first.target_intensity === second.target_intensity) return `has two ${first.target_intensity} prompts`;
  if (first.target_emotion !== second.target_emotion) return "has two target emotions";
  if (first.template !== second.template) return "has two templates";
  const namesAnother = (one: Prompt, other: Prompt): boolean =>
    foldKey(one.paired_prompt_id ?? other.prompt_id) !== foldKey(other.prompt_id);
  if (namesAnother(first, second) || namesAnother(second, first)) {
    return "has a prompt whose paired_prompt_id is not the other's id";
  }
  return undefined;
}

/** The prompts whose pairs are sound. One that lacks its partner stays. */
export function withSoundPairs(prompts: readonly Prompt[], problems: Problem[]): Prompt[] {
  const faulty = new Set<string>();
  for (const [id, pair] of groupBy(prompts, ({ pair_id }) => pair_id)) {
    const fault = faultOfPair(pair);
    if (!fault) continue;
    faulty.add(id);
    problems.push(error(`The pair ${quoted(id)} ${fault}. Its prompts are left out.`));
  }
  return prompts.filter(({ pair_id }) => !faulty.has(pair_id));
}

function cautionsOn(prompts: readonly Prompt[]): Problem[] {
  const unhashed = prompts.filter((each) => !each.prompt_sha256).map((each) => each.prompt_id);
  const halves = [...groupBy(prompts, ({ pair_id }) => pair_id)].filter(([, pair]) => pair.length === 1);
  const emotions = new Set(prompts.map((each) => each.target_emotion));
  const cautions: [string[], string][] = [
    [unhashed, "Without a prompt_sha256, these prompts cannot be checked"],
    [halves.map(([id]) => id), "These pairs have one prompt only, and so no paired control"],
    [
      [...emotions].filter((emotion) => !EMOTION_DEFINITIONS.has(emotion)),
      "These emotions are not the benchmark's, so raters get their names without a definition",
    ],
  ];
  return cautions.flatMap(([names, caution]) =>
    names.length > 0 ? [warning(`${caution}: ${someOf(names)} (${names.length} in all).`)] : [],
  );
}

/** Checks each prompt's shape and hash, that no id comes twice, and that pairs are one weak and one strong. */
export async function readPrompts(json: JsonLines): Promise<PromptsFile> {
  const problems = [...json.problems];
  const { header, entries } = entriesOf(json.lines.map(({ value }) => value));
  const read = new Map<string, Prompt>();
  for (const [index, entry] of entries.entries()) {
    const prompt = await readEntry(entry);
    const id = isRecord(entry) && typeof entry.prompt_id === "string" ? ` (${quoted(entry.prompt_id)})` : "";
    const leaveOut = (cause: string): number =>
      problems.push(error(`Prompt ${index + 1}${id} is left out. ${cause}`));
    if (typeof prompt === "string") leaveOut(prompt);
    else if (read.has(foldKey(prompt.prompt_id))) leaveOut("An earlier prompt has the same id.");
    else read.set(foldKey(prompt.prompt_id), prompt);
  }
  if (entries.length === 0 && !problems.some(({ severity }) => severity === "error")) {
    problems.push(error('This file has no prompts. It needs a list of them under "prompts".'));
  }
  const promised = isRecord(header.counts) ? header.counts.prompts : undefined;
  if (typeof promised === "number" && promised !== entries.length) {
    problems.push(warning(`Its counts say ${counted(promised, "prompt")}, and it holds ${entries.length}.`));
  }
  const prompts = withSoundPairs([...read.values()], problems);
  return { header, prompts, problems: [...problems, ...cautionsOn(prompts)] };
}
