import type { Cue } from "../cue";
import { parseJsonLines } from "../json-lines";
import { type Alternative, otherLikelyEncodings } from "../legacy-encoding";
import { type Limits, sizeProblem, SUBTITLE_LIMITS } from "../limits";
import { inLineOrder, type Problem, quoted } from "../problem";
import { decodeText } from "../text";
import { readAss } from "./ass";
import { detectSyntax, unsupportedFormatOf } from "./detect";
import { readElan } from "./elan";
import { type Source, type SubtitleFormat, type Tier, unreadable } from "./source";
import { readCueTable } from "./table";
import { tidyCues } from "./tidy";
import { readTimedText } from "./timed-text";
import { readTtml } from "./ttml";
import { readWhisper } from "./whisper";
import { readXml } from "./xml";

export interface SubtitleOptions {
  fileName?: string;
  /** In place of the detected one. */
  encoding?: string;
  /** Which tiers of an ELAN file to read. */
  tiers?: readonly string[];
  limits?: Limits;
}

export interface Subtitles {
  /** Undefined where the file could not be read at all; `problems` says why. */
  format?: SubtitleFormat;
  encoding?: string;
  /** Set where the encoding is a guess that a person should look at. */
  isDoubtful?: true;
  /** For a file that is not Unicode: how it would read in other encodings, the likeliest first. */
  otherEncodings?: Alternative[];
  /** All the tiers of an ELAN file. */
  tiers?: Tier[];
  /** In order of their start. */
  cues: Cue[];
  problems: Problem[];
}

const NOT_SUBTITLES =
  "This is neither SRT nor WebVTT, nor another subtitle format: it has no line of times such as 00:00:01,000 --> 00:00:02,000.";

function readXmlSource(text: string, tiers: readonly string[]): Source {
  const root = readXml(text);
  if ("severity" in root) return unreadable(root.message, root.line);
  if (root.name === "tt") return readTtml(root);
  if (root.name === "ANNOTATION_DOCUMENT") return readElan(root, tiers);
  return unreadable(`This XML is neither TTML nor ELAN: its root is ${quoted(root.name)}.`);
}

function readSource(text: string, { fileName, tiers = [] }: SubtitleOptions, limits: Limits): Source {
  if (text.trim() === "") return unreadable("This file is empty.");
  const unsupported = unsupportedFormatOf(text);
  if (unsupported)
    return unreadable(`${unsupported} subtitles are not supported. Save them as SRT or WebVTT.`);

  const syntax = detectSyntax(text, fileName);
  switch (syntax) {
    case "ass":
      return readAss(text);
    case "xml":
      return readXmlSource(text, tiers);
    case "json":
      return readWhisper(text, parseJsonLines(text)) ?? readCueTable(text, limits);
    case "table":
      return readCueTable(text, limits);
    case "vtt":
      return readTimedText(text, syntax);
    case "srt":
    case "sbv": {
      const source = readTimedText(text, syntax);
      return source.cues.length > 0 ? source : unreadable(NOT_SUBTITLES);
    }
  }
}

/** Subtitles in any supported format. Never throws: whatever is left out or changed is in `problems`. */
export function readSubtitles(bytes: Uint8Array, options: SubtitleOptions = {}): Subtitles {
  const { limits = SUBTITLE_LIMITS } = options;
  const tooLarge = sizeProblem(bytes.length, limits);
  if (tooLarge) return { cues: [], problems: [tooLarge] };
  const { text, encoding = "", isDoubtful, problems: ofDecoding } = decodeText(bytes, options.encoding);
  if (text === undefined) return { cues: [], problems: ofDecoding };

  const source = readSource(text, options, limits);
  const { format, tiers } = source;
  const { cues, problems: ofCues } = tidyCues(source, limits);
  const problems = [...(format ? ofDecoding : []), ...source.problems, ...ofCues];
  const warn = (message: string): number => problems.push({ severity: "warning", message });
  if (format && cues.length === 0) warn("This file has no cues.");
  if (format && !tiers && options.tiers?.length)
    warn("Only ELAN files have tiers, so the whole file is read.");

  const otherEncodings = encoding.startsWith("utf") ? undefined : otherLikelyEncodings(bytes, encoding);
  return { format, encoding, isDoubtful, otherEncodings, tiers, cues, problems: inLineOrder(problems) };
}
