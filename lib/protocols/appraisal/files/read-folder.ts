import { isDeepStrictEqual } from "node:util";
import { causeOf, type Collection } from "@/lib/formats/collection/collection";
import { counted } from "@/lib/formats/count";
import { compareNames, fileNameOf, foldKey, isClutter, someNamesOf } from "@/lib/formats/file-names";
import { parseJsonLines } from "@/lib/formats/json-lines";
import { sizeProblem, TABLE_LIMITS } from "@/lib/formats/limits";
import { type Problem, quoted } from "@/lib/formats/problem";
import { decodeText } from "@/lib/formats/text";
import type { Lexicon } from "./lexicon";
import { isOfTask, placeOfPrediction } from "./predictions";
import { type Contents, isInAuthorsFolder, isRecord, readRecords } from "./read-records";
import { readNarrativeTable } from "./read-table";
import { WORDING_FILE } from "./wording-file";

export interface FolderContents extends Contents {
  /** By the model's name, which is empty for the files straight in `predictions/`. `folder` is where they were. */
  models: Map<string, { folder: string; files: Map<string, string> }>;
  /** The files that hold nothing of this protocol. */
  passedOver: string[];
}

const JSON_FILE = /\.(json|jsonl|ndjson)$/i;
const DELIMITED_FILE = /\.(csv|tsv|xlsx?|ods)$/i;
const TOML_FILE = /\.toml$/i;
/** The benchmark's scripts copy observers' records there, out of their order. The other is from our exports. */
const DERIVED = /(^|\/)(counterfactual\/|inquiries\/[^/]+-[\da-f]{6}\.jsonl$)/;

function namesIn(files: Collection): string[] {
  return [...files.sizes.keys()].filter((file) => !isClutter(file)).sort(compareNames);
}

/** Undefined where it cannot be read. Why is added to `problems`. */
export async function readText(
  files: Collection,
  file: string,
  problems: Problem[],
): Promise<string | undefined> {
  const tooLarge = sizeProblem(files.sizes.get(file) ?? 0, TABLE_LIMITS);
  const refuse = (problem: Problem): ReturnType<typeof decodeText> => ({ problems: [problem] });
  const decoded = tooLarge
    ? refuse(tooLarge)
    : await files
        .read(file)
        .then(decodeText, (error: unknown) => refuse({ severity: "error", message: causeOf(error) }));
  problems.push(...decoded.problems.map((problem) => ({ ...problem, file })));
  return decoded.text;
}

/** The benchmark's own by its name, or else the only TOML file. */
export function wordingFileIn(files: Collection): string | undefined {
  const all = namesIn(files).filter((file) => TOML_FILE.test(file) && !placeOfPrediction(file));
  return all.find((file) => fileNameOf(file) === WORDING_FILE) ?? (all.length === 1 ? all[0] : undefined);
}

interface Source {
  file: string;
  /** With the name of the folder that was chosen before it. */
  fullPath: string;
  text: string;
  /** No other file was chosen. */
  isAlone: boolean;
}

function readFile({ file, fullPath, text, isAlone }: Source, lexicon: Lexicon, found: FolderContents): void {
  const told = (problems: Problem[]): void => {
    for (const problem of problems) found.problems.push({ ...problem, file });
  };
  const isJson = JSON_FILE.test(file) || /^\s*[[{]/.test(text);
  const { lines, problems } = parseJsonLines(isJson ? text : "");
  const isList = text.trimStart().startsWith("[");
  const hasRecords = lines.some(({ value }) => isRecord(value));
  const place = placeOfPrediction(isOfTask(fullPath) ? fullPath : file);

  // A folder of a user's own may be named as a task is.
  if (place && !hasRecords && (!isList || /(^|\/)predictions\//.test(file))) {
    const model = found.models.get(place.model) ?? {
      folder: file.slice(0, -place.path.length),
      files: new Map(),
    };
    found.models.set(place.model, model);
    model.files.set(place.path, text);
  } else if (hasRecords || (isJson && lines.length === 0 && (isList || problems.length > 0))) {
    told(problems);
    readRecords({ file, isList, lines, isByAuthors: isInAuthorsFolder(fullPath) }, lexicon, found);
  } else {
    const table = readNarrativeTable(file, text);
    const isMeant = isAlone || DELIMITED_FILE.test(file) || isInAuthorsFolder(fullPath) !== undefined;
    if (table.narratives || isMeant) told(table.problems);
    else found.passedOver.push(file);
    for (const narrative of table.narratives ?? []) found.narratives.push(narrative);
  }
}

/** Without those that an earlier one repeats exactly, as the benchmark's `first_person_500/` does. */
function distinct<T extends { file: string }>(entries: readonly T[], idOf: (entry: T) => string): T[] {
  const first = new Map<string, T>();
  return entries.filter((entry) => {
    const earlier = first.get(idOf(entry));
    if (!earlier) first.set(idOf(entry), entry);
    return !earlier || !isDeepStrictEqual(earlier, { ...entry, file: earlier.file });
  });
}

/** All but the wording. Files are told apart by their content where their folder does not say. */
export async function readFolder(files: Collection, lexicon: Lexicon): Promise<FolderContents> {
  const found: FolderContents = {
    narratives: [],
    quotedNarratives: [],
    records: [],
    unworded: [],
    problems: [],
    models: new Map(),
    passedOver: [],
  };
  const names = namesIn(files);
  const wordingFile = wordingFileIn(files);
  for (const file of names.filter((name) => name !== wordingFile)) {
    const isData = (JSON_FILE.test(file) || DELIMITED_FILE.test(file)) && !DERIVED.test(file);
    if (!isData && names.length > 1 && !placeOfPrediction(file)) {
      found.passedOver.push(file);
      continue;
    }
    const text = await readText(files, file, found.problems);
    const fullPath = files.name ? `${files.name}/${file}` : file;
    if (text !== undefined) readFile({ file, fullPath, text, isAlone: names.length === 1 }, lexicon, found);
  }
  return {
    ...found,
    narratives: distinct(found.narratives, ({ key }) => foldKey(key)),
    records: distinct(found.records, ({ item, rater }) => `${foldKey(item)}/${rater}`),
  };
}

/** One error for all the records that cannot be read for want of their wording. `remedy` says how to give it. */
export function unwordedProblems({ unworded }: Contents, remedy: string): Problem[] {
  const [first] = unworded;
  if (!first) return [];
  const files = someNamesOf([...new Set(unworded.map(({ file }) => file))]);
  const message = `Left out, since their wording is not known: ${counted(unworded.length, "record")} (${files}), with words such as ${quoted(first.words)}. ${remedy}`;
  return [{ severity: "error", file: first.file, message }];
}
