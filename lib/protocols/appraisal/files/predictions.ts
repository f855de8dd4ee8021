import { clipKeyOf, foldKey } from "@/lib/formats/file-names";
import { parseJsonLines } from "@/lib/formats/json-lines";
import type { Problem } from "@/lib/formats/problem";
import { isJsonObject } from "@/lib/formats/table/json";
import type { FieldValue, Values } from "@/lib/protocols/field";
import { type Task, TASKS } from "../scoring/tasks";
import { DIMENSIONS, groupsKey, levelKey, RATINGS, type Valence } from "../vocabulary";
import { PREDICTIONS_FOLDER } from "./layout";
import { type Lexicon, listedGroups, meansNoGroup } from "./lexicon";
import { isEmpty, shown } from "./read-answers";

/** One model's files: their texts by their paths in its folder, such as `appraisals/n1.json`. */
export type PredictionFiles = ReadonlyMap<string, string>;

export interface Predictions {
  /** By the narrative's folded id. */
  values: Map<string, Values>;
  /** The narratives that each task has a file for, by their folded ids. */
  answered: Map<Task, Set<string>>;
  /** The labels that the wording does not have. */
  unknownLabels: Set<string>;
  problems: Problem[];
}

interface Reading {
  lexicon: Lexicon;
  values: Record<string, FieldValue>;
  unknownLabels: Set<string>;
  warn: (field: string, fault: string) => void;
}

type Payload = Record<string, unknown>;

/** What a file in a model's folder predicts. */
export function subjectOf(path: string): { task: Task; narrative: string } | undefined {
  const [folder, name = "", deeper] = path.split("/");
  const task = TASKS.find((each) => each === folder);
  const isOne = task && deeper === undefined && /\.json$/i.test(name);
  return isOne ? { task, narrative: foldKey(clipKeyOf(name)) } : undefined;
}

export function isOfTask(file: string): boolean {
  return subjectOf(file.split("/").slice(-2).join("/")) !== undefined;
}

/** Whose a file is: the folders between `predictions/` and its task's. Undefined where it is no model's. */
export function placeOfPrediction(file: string): { model: string; path: string } | undefined {
  const parts = file.split("/").filter((part) => !/^\.*$/.test(part));
  const folders = parts.slice(0, isOfTask(file) ? -2 : -1);
  const top = folders.lastIndexOf(PREDICTIONS_FOLDER);
  if (!isOfTask(file) && top < 0) return undefined;
  return { model: folders.slice(top + 1).join("/"), path: parts.slice(folders.length).join("/") };
}

/** `{score, label}`, or either alone. */
function readPoint(
  reading: Reading,
  key: string,
  given: unknown,
  read: (point: unknown) => string | undefined,
): void {
  const point = isJsonObject(given) ? (given.score ?? given.label) : given;
  const id = read(point);
  if (id !== undefined) reading.values[key] = id;
  else reading.warn(key, isEmpty(point) ? "There is no score." : `${shown(point)} is not on the scale.`);
}

function readGroups(reading: Reading, valence: Valence, { labels }: Payload): void {
  if (labels === undefined) reading.warn("labels", "There is no list.");
  const ids = listedGroups(labels ?? []).flatMap((label) => {
    const id = reading.lexicon.group(valence, label);
    if (id === undefined && !meansNoGroup(label)) reading.unknownLabels.add(shown(label));
    return id ?? [];
  });
  if (ids.length > 0) reading.values[groupsKey(valence)] = [...new Set(ids)];
}

function readLevel(reading: Reading, valence: Valence, payload: Payload): void {
  readPoint(reading, levelKey(valence), payload, (point) => reading.lexicon.level(valence, point));
}

const READERS: Record<Task, (reading: Reading, payload: Payload) => void> = {
  appraisals(reading, payload) {
    for (const { key, name } of RATINGS) {
      readPoint(reading, key, payload[name] ?? payload[key], (point) => reading.lexicon.agreement(point));
    }
  },
  "positive-level": (reading, payload) => readLevel(reading, "positive", payload),
  "negative-level": (reading, payload) => readLevel(reading, "negative", payload),
  "positive-labels": (reading, payload) => readGroups(reading, "positive", payload),
  "negative-labels": (reading, payload) => readGroups(reading, "negative", payload),
  "core-appraisals"(reading, payload) {
    for (const dimension of DIMENSIONS) {
      const given = payload[dimension];
      const answer = isJsonObject(given) ? given.answer : given;
      if (typeof answer === "string") reading.values[dimension] = answer;
      else reading.warn(dimension, "There is no answer.");
    }
  },
};

/** What cannot be read counts as a missing prediction. A problem's `file` is its path in the model's folder. */
export function readPredictions(files: PredictionFiles, lexicon: Lexicon): Predictions {
  const read: Predictions = {
    values: new Map(),
    answered: new Map(),
    unknownLabels: new Set(),
    problems: [],
  };
  for (const [file, text] of files) {
    const subject = subjectOf(file);
    if (!subject) continue;
    const { task, narrative } = subject;
    const { lines, problems } = parseJsonLines(text);
    const payload = lines.length === 1 ? lines[0]?.value : undefined;
    if (isJsonObject(payload)) {
      const values: Reading["values"] = {};
      const faults: Problem[] = [];
      const warn: Reading["warn"] = (field, fault) =>
        void faults.push({ severity: "warning", field, message: `${fault} It counts as missing.` });
      READERS[task]({ lexicon, values, unknownLabels: read.unknownLabels, warn }, payload);
      const [first, ...others] = faults;
      if (first && others.length > 0) first.message += ` So do ${others.length} more in this file.`;
      if (first) problems.push(first);
      read.values.set(narrative, { ...read.values.get(narrative), ...values });
      read.answered.set(task, (read.answered.get(task) ?? new Set<string>()).add(narrative));
    } else if (problems.length === 0) {
      problems.push({ severity: "error", message: "This is not one JSON object, and counts as missing." });
    }
    read.problems.push(...problems.map((problem) => ({ ...problem, file })));
  }
  return read;
}
