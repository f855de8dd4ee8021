import { clipKeyOf, foldKey } from "@/lib/formats/file-names";
import type { JsonLines } from "@/lib/formats/json-lines";
import type { Problem } from "@/lib/formats/problem";
import { isJsonObject } from "@/lib/formats/table/json";
import type { Json, JsonObject } from "@/lib/protocols/protocol";
import type { IncomingRecord, StudyFindings } from "@/lib/protocols/study";
import * as layout from "./layout";
import type { Lexicon } from "./lexicon";
import { isError, takeAnswers } from "./read-answers";
import { objectAt, removeAt, valueAt } from "./remainder";

export type Narrative = NonNullable<StudyFindings["texts"]>[number];

/** What one or more files hold. */
export interface Contents {
  narratives: Narrative[];
  /** Those that only an observer's record repeats. */
  quotedNarratives: Narrative[];
  records: IncomingRecord[];
  /** The records that are in a wording that is not known: their file, and some of its words. */
  unworded: { file: string; words: string }[];
  problems: Problem[];
}

export interface RecordFile {
  file: string;
  isList: boolean;
  /** Where its folder or its name says whose records it holds. */
  isByAuthors?: boolean;
  lines: JsonLines["lines"];
}

const SECTIONS = [layout.STORY[0], layout.REASONING[0], layout.RATINGS_KEY, layout.EMOTIONS_KEY];

export function isRecord(value: unknown): boolean {
  return isJsonObject(value) && SECTIONS.some((key) => isJsonObject(value[key]));
}

/** By the file's folder or, for JSON Lines, its name. Undefined where neither says. */
export function isInAuthorsFolder(file: string): boolean | undefined {
  const parts = file.split("/").slice(-2);
  const person = parts.map((part) => /^(first|third)[ _-]?person/i.exec(part)?.[1]).findLast(Boolean);
  return person === undefined ? undefined : person.toLowerCase() === "first";
}

function isByAuthor(record: JsonObject, { isByAuthors, isList }: RecordFile): boolean {
  if (layout.OBSERVER_INDEX_KEY in record) return false;
  const hasStory = valueAt(record, layout.STORY) !== undefined;
  const isOneOfNarrative = isList && !(layout.NARRATIVE_KEY in record);
  return isByAuthors ?? (!isOneOfNarrative && (hasStory || !(layout.RATER_KEY in record)));
}

function idOf(given: Json | undefined): string | undefined {
  return typeof given === "string" || typeof given === "number"
    ? String(given).trim() || undefined
    : undefined;
}

function takeObject(record: JsonObject, key: string): JsonObject {
  const object = objectAt(record, [key]);
  if (Object.keys(object).length > 0) removeAt(record, [key]);
  return object;
}

/** What the record says of its rater, and of its own making. */
function takeMarks(record: JsonObject): Pick<IncomingRecord, "modelLabelled" | "flags" | "profile"> {
  const personal = Object.entries(record).filter(([key]) => layout.isPersonal(key));
  for (const [key] of personal) removeAt(record, [key]);
  const profile = { ...takeObject(record, layout.PROFILE_KEY), ...Object.fromEntries(personal) };
  const modelLabelled = record[layout.MODEL_LABELLED_KEY] === true;
  if (modelLabelled) removeAt(record, [layout.MODEL_LABELLED_KEY]);
  const listed = record[layout.FLAGS_KEY];
  const flags = Array.isArray(listed) && listed.every((flag) => typeof flag === "string") ? listed : [];
  if (flags.length > 0) removeAt(record, [layout.FLAGS_KEY]);
  return { modelLabelled, flags, ...(Object.keys(profile).length > 0 && { profile }) };
}

/** Adds one record to `contents`, and returns what is wrong with it. `place` counts a file's records from 1. */
function readRecord(
  record: JsonObject,
  source: RecordFile & { place: number },
  lexicon: Lexicon,
  contents: Contents,
): Problem[] {
  const { file } = source;
  const isAuthor = isByAuthor(record, source);
  const named = idOf(record[layout.NARRATIVE_KEY]);
  if (named === undefined && isAuthor && source.lines.length > 1) {
    const message = `This has no "${layout.NARRATIVE_KEY}" to say whose narrative it is, and is left out.`;
    return [{ severity: "error", message }];
  }
  const item = named ?? clipKeyOf(file);
  const index = idOf(record[layout.OBSERVER_INDEX_KEY]) ?? source.place;
  const unnamed = isAuthor ? layout.unnamedAuthor(item) : `observer-${foldKey(item)}-${index}`;
  const rater = idOf(record[layout.RATER_KEY]) ?? unnamed;
  if (record[layout.RATER_KEY] === rater) removeAt(record, [layout.RATER_KEY]);

  const marks = takeMarks(record);
  const { values, problems, unknownWords } = takeAnswers(record, lexicon);
  const isAnswered = Object.keys(values).length > 0 || unknownWords !== undefined || problems.some(isError);
  const text = valueAt(record, layout.STORY);
  const hasText = typeof text === "string" && text.trim() !== "";
  if (hasText && isAuthor) {
    removeAt(record, layout.STORY);
    const metadata = takeObject(record, layout.METADATA_KEY);
    contents.narratives.push({
      key: item,
      text,
      file,
      metadata: isAnswered ? metadata : { ...record, ...metadata },
    });
  } else if (hasText) {
    contents.quotedNarratives.push({ key: item, text, file });
  }

  if (unknownWords !== undefined) {
    contents.unworded.push({ file, words: unknownWords });
    return [];
  }
  if (!isAnswered && !(hasText && isAuthor)) {
    return [{ severity: "error", message: "This record has no answers, and is left out." }];
  }
  if (isAnswered && !problems.some(isError)) {
    contents.records.push({ item, rater, isAuthor, values, extras: record, file, ...marks });
  }
  return problems;
}

/** A first-person file, a third-person list, or the JSON Lines that the benchmark is released as. */
export function readRecords(source: RecordFile, lexicon: Lexicon, contents: Contents): void {
  for (const [index, { line, value }] of source.lines.entries()) {
    const problems: Problem[] = isJsonObject(value)
      ? readRecord(value as JsonObject, { ...source, place: index + 1 }, lexicon, contents)
      : [{ severity: "error", message: "This is not a JSON object, and is left out." }];
    // A list on one line needs its records counted to be found.
    const sharesLine = source.lines[index - 1]?.line === line || source.lines[index + 1]?.line === line;
    for (const problem of problems) {
      const field =
        [sharesLine && `record ${index + 1}`, problem.field].filter(Boolean).join(", ") || undefined;
      contents.problems.push({ ...problem, file: source.file, line, field });
    }
  }
}
