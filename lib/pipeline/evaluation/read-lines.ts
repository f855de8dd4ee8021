import { counted } from "@/lib/formats/count";
import { inLineOrder, type Problem, quoted } from "@/lib/formats/problem";
import { cleanCell } from "@/lib/formats/table/cell";
import { type Columns, placeColumns } from "@/lib/formats/table/columns";
import { isJsonObject } from "@/lib/formats/table/json";
import { readObjects } from "@/lib/formats/table/objects";
import type { JsonObject } from "@/lib/protocols/protocol";
import type { ReferencePair, Scoring } from "@/lib/protocols/scoring";
import { groupBy } from "@/lib/stats/groups";

export interface Pair extends ReferencePair {
  id: string;
  /** Empty where the file names none. */
  clip: string;
}

interface Line<Key extends string> {
  line: number;
  id: string;
  values: Partial<Record<Key, unknown>>;
}

export const ID_COLUMN = { required: true, aliases: ["qa_id", "question_id", "pair_id"] };

const PAIR_COLUMNS = { id: ID_COLUMN, task: {}, clip: {}, question: {}, known: {}, answer: {} };
const ANSWER_COLUMNS = { id: ID_COLUMN, answer: { aliases: ["prediction", "response", "output", "reply"] } };

export function nameIn(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? cleanCell(String(value)) : "";
}

/** Not `readTable`, whose limit on a cell would refuse a model's long reasoning. */
export function readLines<Key extends string>(
  bytes: Uint8Array,
  columns: Columns<Key | "id">,
): { lines: Line<Key>[]; problems: Problem[] } {
  const { lines: objects, problems } = readObjects(bytes, columns);
  const lines: Line<Key>[] = [];
  for (const { line, value } of objects) {
    const entries = isJsonObject(value) ? Object.entries(value) : [];
    if (isJsonObject(value) && entries.every(([, cell]) => cell === null || cell === "")) continue;
    const values: Partial<Record<Key | "id", unknown>> = {};
    const names = entries.map(([name]) => name);
    for (const [key, at] of placeColumns(names, columns)) values[key] = entries[at]?.[1];
    const id = nameIn(values.id);
    if (id) lines.push({ line, id, values });
    else problems.push({ severity: "error", line, message: 'This has no "id", and is left out.' });
  }
  return { lines, problems };
}

/** A repeat counts once. Where two lines of one id differ, nothing says which is meant, so neither counts. */
export function withoutRepeats<T extends Line<never>>(lines: readonly T[], problems: Problem[]): T[] {
  return [...groupBy(lines, ({ id }) => id)].flatMap(([id, [first, ...repeats]]) => {
    const contentOf = ({ values }: T): string => JSON.stringify({ ...values, id });
    const rival = repeats.find((repeat) => contentOf(repeat) !== contentOf(first));
    if (rival) {
      const message = `${quoted(id)} is also on line ${first.line}, and the two differ. Neither counts.`;
      problems.push({ severity: "error", line: rival.line, message });
      return [];
    }
    for (const { line } of repeats) {
      problems.push({
        severity: "warning",
        line,
        message: `This repeats line ${first.line}, and counts once.`,
      });
    }
    return [first];
  });
}

/** `3 pairs ("a", "b", "c")`, with no more than a few named. */
export function someOf(names: readonly string[], noun: string): string {
  const named = names.slice(0, 3).map(quoted).join(", ");
  return `${counted(names.length, noun)} (${named}${names.length > 3 ? ", …" : ""})`;
}

export function readPairs(bytes: Uint8Array, scoring: Scoring): { pairs: Pair[]; problems: Problem[] } {
  const { lines, problems } = readLines(bytes, PAIR_COLUMNS);
  const pairs = withoutRepeats(lines, problems).flatMap(({ line, id, values }): Pair[] => {
    const objectIn = (value: unknown): JsonObject => (isJsonObject(value) ? (value as JsonObject) : {});
    const [task, clip] = [nameIn(values.task).toUpperCase(), nameIn(values.clip)];
    const question = typeof values.question === "string" ? values.question : undefined;
    const pair = { id, task, clip, question, known: objectIn(values.known), answer: objectIn(values.answer) };
    const fault = task ? scoring.faultIn(pair) : 'This has no "task".';
    if (fault) problems.push({ severity: "error", line, message: `${fault} The pair is left out.` });
    return fault ? [] : [pair];
  });
  if (pairs.length === 0) problems.push({ severity: "error", message: "There are no QA pairs to score." });
  return { pairs, problems: inLineOrder(problems) };
}

/** `answers` is by id, and undefined where the file is of no use at all. */
export function readAnswers(
  bytes: Uint8Array,
  pairs: readonly Pair[],
): { answers?: Map<string, unknown>; problems: Problem[] } {
  const { lines, problems } = readLines(bytes, ANSWER_COLUMNS);
  if (lines.length === 0 && problems.some(({ severity }) => severity === "error")) return { problems };
  if (lines.length > 0 && lines.every(({ values }) => !("answer" in values))) {
    return { problems: [...problems, { severity: "error", message: 'No line has an "answer".' }] };
  }

  const asked = new Set(pairs.map(({ id }) => id));
  const given = withoutRepeats(lines, problems);
  const answers = new Map(given.map(({ id, values }) => [id, values.answer]));
  const strays = given.filter(({ id }) => !asked.has(id));
  if (strays.length > 0) {
    const ids = strays.map(({ id }) => id);
    const message = `Passed over, since the QA file has no such id: ${someOf(ids, "answer")}.`;
    problems.push({ severity: "warning", line: strays[0]?.line, message });
  }
  const missing = [...asked].filter((id) => !answers.has(id));
  if (missing.length > 0) {
    const message = `Scored zero for want of an answer: ${someOf(missing, "pair")}.`;
    problems.push({ severity: "warning", message });
  }
  return { answers, problems: inLineOrder(problems) };
}
