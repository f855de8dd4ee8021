import type { JsonLines } from "../json-lines";
import { isJsonObject, linesOfList } from "../table/json";
import { parseTime } from "../time";
import type { Source, SourceCue } from "./source";

/** Of Whisper and WhisperX, of whisper.cpp, and of the Transformers pipeline. */
const LISTS = ["segments", "transcription", "chunks"];

const objectOf = (value: unknown): Record<string, unknown> => (isJsonObject(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function secondsOf(value: unknown): number | undefined {
  if (typeof value === "string") return parseTime(value);
  return typeof value === "number" ? value : undefined;
}

function textOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

function timesOf(segment: Record<string, unknown>): SourceCue["times"] {
  const { from, to } = objectOf(segment.timestamps);
  const [first, last] = listOf(segment.timestamp);
  // WhisperX leaves the times off whatever it could not align, be it a word or a segment.
  const words = listOf(segment.words).map(objectOf);
  const givenStart =
    segment.start ?? from ?? first ?? words.find((word) => typeof word.start === "number")?.start;
  const givenEnd = segment.end ?? to ?? last ?? words.findLast((word) => typeof word.end === "number")?.end;
  const [start, end] = [secondsOf(givenStart), secondsOf(givenEnd)];
  const isReadable = start !== undefined && (end !== undefined || givenEnd === undefined);
  return isReadable ? { start, end } : `${textOf(givenStart)} ${textOf(givenEnd)}`;
}

/** Undefined where the JSON is not a speech recogniser's transcript. */
export function readWhisper(text: string, { lines, problems }: JsonLines): Source | undefined {
  const transcript = objectOf(lines.length === 1 ? lines[0]?.value : undefined);
  const key = LISTS.find((name) => Array.isArray(transcript[name]));
  if (key === undefined) return undefined;
  const cues = linesOfList(text, key, listOf(transcript[key])).map(({ line, value }): SourceCue => {
    const segment = objectOf(value);
    const words = listOf(segment.words).map((word) => textOf(objectOf(word).word).trim());
    const markup = textOf(segment.text ?? words.join(" ")).trim();
    return { line, times: timesOf(segment), markup, speaker: textOf(segment.speaker) };
  });
  return { format: "whisper", cues, problems };
}
