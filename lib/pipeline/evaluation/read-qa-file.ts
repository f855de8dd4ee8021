import { inLineOrder, type Problem } from "@/lib/formats/problem";
import { isJsonObject } from "@/lib/formats/table/json";
import { readSeconds } from "@/lib/formats/table/numbers";
import type { JsonObject } from "@/lib/protocols/protocol";
import type { Scoring } from "@/lib/protocols/scoring";
import type { QaLine } from "./benchmarks";
import { ID_COLUMN, nameIn, readLines, withoutRepeats } from "./read-lines";

const MAX_ID_LENGTH = 500;
const COLUMNS = {
  ...{ id: ID_COLUMN, task: {}, clip: {}, chain_id: {}, start: {}, end: {}, video: {}, subtitles: {} },
  ...{ question: {}, known: {}, answer_template: {}, answer: {} },
};

function objectIn(value: unknown): JsonObject {
  return isJsonObject(value) ? (value as JsonObject) : {};
}

function secondsIn(value: unknown): number | null {
  if (nameIn(value) === "") return null;
  const reading = readSeconds(nameIn(value), undefined);
  return "value" in reading ? reading.value : NaN;
}

function lineOf(id: string, values: Partial<Record<keyof typeof COLUMNS, unknown>>): QaLine {
  return {
    id,
    task: nameIn(values.task).toUpperCase(),
    clip: nameIn(values.clip),
    chain_id: nameIn(values.chain_id) || null,
    start: secondsIn(values.start),
    end: secondsIn(values.end),
    video: nameIn(values.video) || null,
    subtitles: nameIn(values.subtitles) || null,
    question: typeof values.question === "string" ? values.question.trim() : "",
    known: objectIn(values.known),
    answer_template: objectIn(values.answer_template),
    answer: objectIn(values.answer),
  };
}

function faultIn(line: QaLine, scoring: Scoring): string | undefined {
  const needed = ["task", "clip", "question", "answer_template", "answer"] as const;
  const lacking = needed.filter((key) => Object.keys(line[key]).length === 0);
  if (lacking.length > 0) return `This has no ${lacking.map((key) => `"${key}"`).join(", ")}.`;
  const untimed = ["start", "end"].find((key) => Number.isNaN(line[key]));
  if (untimed) return `Its "${untimed}" is not a time such as 75.5 or 1:15.5.`;
  if (Math.max(line.id.length, line.clip.length) > MAX_ID_LENGTH) {
    return `Its id or its clip is longer than ${MAX_ID_LENGTH} characters.`;
  }
  return scoring.faultIn(line);
}

/** QA pairs as they are exported, with all that it takes to ask them. */
export function readQaFile(bytes: Uint8Array, scoring: Scoring): { lines: QaLine[]; problems: Problem[] } {
  const { lines: read, problems } = readLines(bytes, COLUMNS);
  const lines = withoutRepeats(read, problems).flatMap(({ line, id, values }) => {
    const pair = lineOf(id, values);
    const message = faultIn(pair, scoring);
    if (message) problems.push({ severity: "error", line, message });
    return message ? [] : [pair];
  });
  if (read.length === 0) problems.push({ severity: "error", message: "There are no QA pairs in this file." });
  return { lines, problems: inLineOrder(problems) };
}
