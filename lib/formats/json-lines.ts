import type { Problem } from "./problem";
import { decodeText } from "./text";

export interface JsonLines {
  /** `line` is where the value starts, counted from 1. */
  lines: { line: number; value: unknown }[];
  problems: Problem[];
}

interface Reading {
  value?: unknown;
  problem?: Problem;
}

const MAX_DEPTH = 64;
/** A comment, or the fence around a chat model's answer. */
const ASIDE = /^(#|\/\/|```\w*$)/;
/** Python writes NaN for an empty cell of a table. */
const STRING_OR_NAN = /"[^"\\]*(?:\\.[^"\\]*)*"?|\bNaN\b/g;
/** What may come after an object on its line. Anything else means that a stray brace closed it early. */
const AFTER_OBJECT = /[ \t]*(?:,[ \t]*)?(?:[\n{\]\uFEFF]|$)/y;
const OBJECT_ON_NEW_LINE = /\n([ \t\uFEFF]*)\{/y;

function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Whether the line after the line end at `at` opens an object that is indented no more than `indent`. */
function startsRecord(text: string, at: number, indent: number): boolean {
  OBJECT_ON_NEW_LINE.lastIndex = at;
  const spaces = OBJECT_ON_NEW_LINE.exec(text)?.[1];
  return spaces !== undefined && spaces.replaceAll("\uFEFF", "").length <= indent;
}

/** Just past the brace that closes the object at `start`, if one does before the next record. */
function endOfObject(text: string, start: number, indent: number): number | "open" | "deep" {
  const open: string[] = [];
  let inString = false;
  let last = "";
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === "\n") {
      const valueIsDue = last === ":" || (open.at(-1) === "[" && (last === "[" || last === ","));
      if (inString || (!valueIsDue && startsRecord(text, at, indent))) return "open";
    } else if (inString) {
      if (character === "\\") at++;
      else if (character === '"') inString = false;
    } else if (character !== " " && character !== "\t") {
      last = character;
      if (character === '"') inString = true;
      else if (character === "{" || character === "[") open.push(character);
      else if (character === "}" || character === "]") open.pop();
      if (open.length === 0) return at + 1;
      if (open.length > MAX_DEPTH) return "deep";
    }
  }
  return "open";
}

/** Where reading goes on after an object that never closes: past the lines that can be a part of it. */
function endOfBrokenObject(text: string, start: number, indent: number): number {
  let end = endOfLine(text, start);
  while (end < text.length && !startsRecord(text, end, indent)) end = endOfLine(text, end + 1);
  return end;
}

function extentOfValue(text: string, start: number, indent: number): { end: number; tooDeep?: boolean } {
  if (text[start] !== "{") return { end: endOfLine(text, start) };
  const end = endOfObject(text, start, indent);
  if (typeof end === "number") {
    AFTER_OBJECT.lastIndex = end;
    if (AFTER_OBJECT.test(text)) return { end };
  }
  return { end: endOfBrokenObject(text, start, indent), tooDeep: end === "deep" };
}

function syntaxProblem(source: string, line: number, error: SyntaxError): Problem {
  const position = Number(/ at position (\d+)/.exec(error.message)?.[1] ?? NaN);
  const lastLine = line + countLineEnds(source);
  const lost = lastLine > line ? ` Lines ${line} to ${lastLine} are left out.` : "";
  const problem = (at: number, cause: string): Problem => ({
    severity: "error",
    line: at,
    message: `This is not valid JSON: ${cause}.${lost}`,
  });
  if (position >= source.length || error.message.includes("end of JSON input")) {
    return problem(line, "it stops before its closing brace");
  }
  if (/^\{\s*['“”‘]/.test(source)) return problem(line, 'names and text need straight double quotes (")');
  const cause = error.message
    .replace(/( in JSON)? at position .*| is not valid JSON$/s, "")
    .replace(/^\w/, (letter) => letter.toLowerCase())
    .replace(/\s+/g, " ");
  if (Number.isNaN(position)) return problem(line, cause);
  if (/[}\]]/.test(source.charAt(position)) && source.slice(0, position).trimEnd().endsWith(",")) {
    return problem(
      line + countLineEnds(source.slice(0, position)),
      "a comma comes just before a closing brace",
    );
  }
  const [near = ""] = source.slice(position, position + 30).split("\n");
  return problem(line + countLineEnds(source.slice(0, position)), `${cause}, at \`${near}\``);
}

function tooDeepAt(line: number): Reading {
  return { problem: { severity: "error", line, message: `This is nested over ${MAX_DEPTH} deep.` } };
}

function readValue(source: string, line: number): Reading {
  const warning = (message: string): Problem => ({ severity: "warning", line, message });
  if (ASIDE.test(source)) return { problem: warning("A comment or code fence is passed over.") };
  const given = source.replace(/,$/, "");
  const json = given.includes("NaN")
    ? given.replace(STRING_OR_NAN, (found) => (found === "NaN" ? "null" : found))
    : given;
  try {
    const value: unknown = JSON.parse(json);
    return json === given ? { value } : { value, problem: warning("NaN is not JSON, and is read as empty.") };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { problem: syntaxProblem(json, line, error) };
  }
}

export function readJsonLines(bytes: Uint8Array): JsonLines {
  const { text = "", problems } = decodeText(bytes);
  const parsed = parseJsonLines(text);
  return { lines: parsed.lines, problems: [...problems, ...parsed.problems] };
}

/** One value a line. A JSON array, or objects printed over many lines, read the same. */
export function parseJsonLines(text: string): JsonLines {
  const problems: Problem[] = [];
  const lines: JsonLines["lines"] = [];
  let line = 1;
  let lineStart = 0;
  let openArrays = 0;

  for (let at = 0; at < text.length;) {
    const character = text.charAt(at);
    if (/[\s,[\]]/.test(character)) {
      at++;
      if (character === "\n") [line, lineStart] = [line + 1, at];
      if (character === "[") openArrays++;
      if (character === "]") openArrays--;
      continue;
    }

    const { end, tooDeep } = extentOfValue(text, at, at - lineStart);
    const source = text.slice(at, end);
    const read = tooDeep ? tooDeepAt(line) : readValue(source.trimEnd(), line);
    if ("value" in read) lines.push({ line, value: read.value });
    if (read.problem) problems.push(read.problem);
    // The array's closing bracket may have gone with a value that could not be read.
    if (read.problem?.severity === "error") openArrays = 0;
    line += countLineEnds(source);
    if (source.includes("\n")) lineStart = at + source.lastIndexOf("\n") + 1;
    at = end;
  }

  if (openArrays > 0) {
    problems.push({
      severity: "warning",
      line,
      message: "The array is never closed: the file may be cut short.",
    });
  }
  return { lines, problems };
}
