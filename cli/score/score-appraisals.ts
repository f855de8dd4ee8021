import { existsSync } from "node:fs";
import path from "node:path";
import { counted } from "@/lib/formats/count";
import { foldKey, someNamesOf } from "@/lib/formats/file-names";
import type { Problem } from "@/lib/formats/problem";
import { decodeText } from "@/lib/formats/text";
import { localFiles } from "@/lib/pipeline/intake/local-files";
import { ExpectedError } from "@/lib/platform/errors";
import { type Lexicon, lexiconOf } from "@/lib/protocols/appraisal/files/lexicon";
import { readPredictions } from "@/lib/protocols/appraisal/files/predictions";
import {
  type FolderContents,
  readFolder,
  unwordedProblems,
} from "@/lib/protocols/appraisal/files/read-folder";
import { readWording, WORDING_FILE } from "@/lib/protocols/appraisal/files/wording-file";
import { type Comparison, predictionComparisons } from "@/lib/protocols/appraisal/scoring/comparison";
import { scoreAll, type Scores } from "@/lib/protocols/appraisal/scoring/scores";
import { MEASURE_NAMES, measuresIn, TASK_NAMES, TASKS } from "@/lib/protocols/appraisal/scoring/tasks";
import type { Values } from "@/lib/protocols/field";
import type { IncomingRecord } from "@/lib/protocols/study";
import { EXIT, printNote, printResult, writeData } from "../output";
import { readInputFile } from "../read-input";
import { reportSome } from "./report-some";

export interface AppraisalOptions {
  gold: string;
  answers: string;
  wording?: string;
  json?: boolean;
}

/** By the narrative's folded id. */
type Gold = ReadonlyMap<string, Values>;
type Folder = FolderContents & { root: string };

function reportIn(root: string, problems: readonly Problem[]): void {
  reportSome(problems.map((problem) => ({ ...problem, file: path.join(root, problem.file ?? "") })));
}

function warn(message: string): void {
  reportSome([{ severity: "warning", message }]);
}

async function lexiconFor({ gold, wording }: AppraisalOptions): Promise<Lexicon> {
  const near = [gold, path.join(gold, "..")].map((folder) => path.join(folder, WORDING_FILE));
  const file = wording ?? near.find((each) => existsSync(each));
  if (file === undefined) return lexiconOf();
  const { text, problems } = decodeText(await readInputFile(file));
  const read = text === undefined ? undefined : readWording(text);
  reportIn(file, [...problems, ...(read?.problems ?? [])]);
  if (!read?.wording) throw new ExpectedError("invalid", "There is no score without the wording.");
  return lexiconOf(read.wording);
}

async function readAll(target: string, lexicon: Lexicon): Promise<Folder> {
  const { folder: root, files, problems } = await localFiles(target);
  if (files.sizes.size === 0) {
    throw new ExpectedError("not_found", `${target}: ${problems[0]?.message ?? "This folder has no files."}`);
  }
  const found = await readFolder(files, lexicon);
  const remedy = `Give the ${WORDING_FILE} that they were written with as --wording.`;
  reportIn(root, [...problems, ...unwordedProblems(found, remedy), ...found.problems]);
  return { ...found, root };
}

/** Of two with one id, the first. */
function withoutRivals(root: string, records: readonly IncomingRecord[]): IncomingRecord[] {
  const firsts = new Map<string, IncomingRecord>();
  const problems: Problem[] = [];
  for (const record of records) {
    const id = `${foldKey(record.item)}/${record.isAuthor ? "" : record.rater}`;
    const first = firsts.get(id);
    if (!first) firsts.set(id, record);
    const message = `${first?.file ?? ""} has another record by the same person on this narrative, which is the one that counts.`;
    if (first) problems.push({ severity: "error", file: record.file, message });
  }
  reportIn(root, problems);
  return [...firsts.values()];
}

function warnOfStrays(narratives: Iterable<string>, gold: Gold): void {
  const strays = [...new Set(narratives)].filter((key) => !gold.has(key));
  if (strays.length === 0) return;
  warn(
    `Passed over, since --gold lacks them: ${counted(strays.length, "narrative")} (${someNamesOf(strays)}).`,
  );
}

function comparePredictions({ root, models }: Folder, gold: Gold, lexicon: Lexicon): Comparison[][] {
  const [{ folder, files } = { folder: "", files: new Map<string, string>() }] = models.values();
  const { values, answered, unknownLabels, problems } = readPredictions(files, lexicon);
  reportIn(path.join(root, folder), problems);
  if (unknownLabels.size > 0) {
    warn(
      `Not scored, since the wording lacks them: the labels ${[...unknownLabels].slice(0, 5).join(", ")}.`,
    );
  }
  warnOfStrays(values.keys(), gold);
  if (![...values.keys()].some((key) => gold.has(key))) return [];
  for (const task of TASKS) {
    const missing = [...gold.keys()].filter((key) => !answered.get(task)?.has(key));
    if (missing.length === 0) continue;
    warn(`${task}: scored as missing for ${counted(missing.length, "narrative")} (${someNamesOf(missing)}).`);
  }
  const authors = Array.from(gold, ([item, own]) => ({ item, isAuthor: true, values: own }));
  return predictionComparisons(authors, values);
}

function compareRecords(root: string, records: readonly IncomingRecord[], gold: Gold): Comparison[][] {
  const answers = withoutRivals(root, records).map(({ item, values }) => ({ key: foldKey(item), values }));
  warnOfStrays(
    answers.map(({ key }) => key),
    gold,
  );
  return answers.flatMap(({ key, values }) => {
    const author = gold.get(key);
    return author ? [[{ author, answer: values }]] : [];
  });
}

function compare(answers: Folder, gold: Gold, lexicon: Lexicon): Comparison[][] {
  const { root, models, records } = answers;
  const observers = records.filter(({ isAuthor }) => !isAuthor);
  const sources = [...models.values()].map(({ folder }) => folder || "predictions");
  if (observers.length > 0) sources.push("third-person records");
  if (sources.length > 1) {
    throw new ExpectedError(
      "invalid",
      `${root} has several sets of answers: ${sources.join(", ")}. Name one.`,
    );
  }
  if (models.size > 0) return comparePredictions(answers, gold, lexicon);
  return compareRecords(root, observers.length > 0 ? observers : records, gold);
}

function describe(scores: Scores): string[] {
  const width = Math.max(...TASKS.map((task) => TASK_NAMES[task].length));
  return TASKS.map((task) => {
    const figures = measuresIn(scores[task]).map(
      ([name, value]) => `${MEASURE_NAMES[name]} ${value?.toFixed(4) ?? "–"}`,
    );
    return [TASK_NAMES[task].padEnd(width), ...figures].join("   ");
  });
}

export async function scoreAppraisals(options: AppraisalOptions): Promise<void> {
  const lexicon = await lexiconFor(options);
  const { root, records } = await readAll(options.gold, lexicon);
  const authors = withoutRivals(
    root,
    records.filter(({ isAuthor }) => isAuthor),
  );
  if (authors.length === 0) {
    throw new ExpectedError("invalid", `${options.gold} has no first-person record that can be read.`);
  }
  const gold = new Map(authors.map(({ item, values }) => [foldKey(item), values]));
  const comparisons = compare(await readAll(options.answers, lexicon), gold, lexicon);
  if (comparisons.length === 0) {
    const wanted = "folders such as appraisals/ with an <id>.json each, or third-person records";
    throw new ExpectedError(
      "invalid",
      `${options.answers} has no answers on these narratives. It needs ${wanted}.`,
    );
  }

  const scores = scoreAll(comparisons);
  if (options.json) await writeData(`${JSON.stringify(scores)}\n`);
  else for (const line of describe(scores)) printResult(line);
  if (process.exitCode === EXIT.problem) printNote("This score leaves out what the errors above name.");
}
