import { analyse } from "chardet";
import iconv from "iconv-lite";

export interface Alternative {
  encoding: string;
  /** A few words as they read in it. */
  sample: string;
}

const WESTERN = "windows-1252";
const SAMPLE_BYTES = 64 * 1024;
/** On chardet's scale of 0 to 100. */
const SURE = 50;
const CLEAR_LEAD = 10;

/** Files come from Windows, whose code pages have quotes and dashes where the ISO ones have controls. */
const AS_ON_WINDOWS: Readonly<Record<string, string>> = {
  "iso-8859-1": WESTERN,
  "iso-8859-2": "windows-1250",
  "iso-8859-7": "windows-1253",
  "iso-8859-8": "windows-1255",
  "iso-8859-9": "windows-1254",
};
const LATIN = new Set([WESTERN, "windows-1250", "windows-1254", "windows-1257"]);
const OTHER_SCRIPTS = [
  "windows-1251",
  "windows-1256",
  "windows-1253",
  "windows-1255",
  "windows-874",
  "gb18030",
  "big5",
  "shift_jis",
  "euc-kr",
];

/** A few words score the same in every double-byte encoding; each of these says what is usual in one. */
const USUAL_TEXT: readonly (readonly [encoding: string, bytes: RegExp])[] = [
  ["shift_jis", /^(?:[\0-\x7f]|[\x81-\x98][\x40-\xfc])*$/],
  ["euc-kr", /^(?:[\0-\x7f]|[\xa1\xb0-\xc8][\xa1-\xfe])*$/],
  ["gb18030", /^(?:[\0-\x7f]|[\xa1\xa3\xb0-\xd7][\xa1-\xfe])*$/],
  ["big5", /^(?:[\0-\x7f]|[\xa1\xa4-\xc6][\x40-\xfe])*$/],
];

/** The stretches around bytes above 127, a character a byte. Timings and JSON keys would drown them out. */
function tellingPart(bytes: Uint8Array): string {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 200);
  const lines = Buffer.from(bytes.subarray(start, start + SAMPLE_BYTES * 16))
    .toString("latin1")
    .split(/[\r\n"]/);
  const telling: string[] = [];
  let size = 0;
  for (const line of lines.filter((candidate) => /[\x80-\xff]/.test(candidate))) {
    if (size > SAMPLE_BYTES) break;
    telling.push(line);
    size += line.length;
  }
  return telling.join(" ");
}

/** Accents stand alone among ASCII letters; other scripts come in runs. */
function looksLatin(sample: string): boolean {
  const high = sample.match(/[\x80-\xff]/g)?.length ?? 0;
  const inRuns = sample.match(/[\x80-\xff]{3,}|(?:\x83[\x40-\x96]){3,}/g)?.join("").length ?? 0;
  return inRuns < high * 0.3;
}

/** chardet's guesses, held to the encodings that fit the look of the bytes and can read all of them. */
function guessesFor(sample: string): { encoding: string; confidence: number; text: string }[] {
  const buffer = Buffer.from(sample, "latin1");
  const latin = looksLatin(sample);
  return analyse(buffer)
    .map(({ name, confidence }) => ({
      encoding: AS_ON_WINDOWS[name.toLowerCase()] ?? name.toLowerCase(),
      confidence,
    }))
    .filter(({ encoding }) => !/^(utf|ascii)/.test(encoding) && iconv.encodingExists(encoding))
    .filter(({ encoding }) => LATIN.has(encoding) === latin)
    .map((guess) => ({ ...guess, text: iconv.decode(buffer, guess.encoding) }))
    .filter(({ text }) => !text.includes("\uFFFD"));
}

/** The encodings in which the bytes read differently and without damage, for a person to choose from. */
export function otherLikelyEncodings(bytes: Uint8Array, used: string): Alternative[] {
  const sample = tellingPart(bytes);
  const buffer = Buffer.from(sample, "latin1");
  const usedText = iconv.decode(buffer, used);
  const usual = looksLatin(sample) ? LATIN : OTHER_SCRIPTS;
  const seen = new Set([usedText]);
  const alternatives: Alternative[] = [];
  for (const encoding of new Set(["utf-8", ...guessesFor(sample).map((guess) => guess.encoding), ...usual])) {
    const text = iconv.decode(buffer, encoding);
    if (seen.has(text) || /[\uFFFD\x80-\x9f]/.test(text)) continue;
    seen.add(text);
    const from = Math.max(0, text.split("").findIndex((unit, at) => unit !== usedText[at]) - 20);
    alternatives.push({ encoding, sample: text.slice(from, from + 50).toWellFormed() });
  }
  return alternatives;
}

export function guessLegacyEncoding(bytes: Uint8Array): { encoding: string; doubtful: boolean } {
  const sample = tellingPart(bytes);
  const guesses = guessesFor(sample);
  const [best] = guesses;
  if (!best) return { encoding: WESTERN, doubtful: true };
  const rival = guesses.find(({ text }) => text !== best.text);
  const lead = best.confidence - (rival?.confidence ?? 0);
  if (best.confidence >= SURE && lead >= CLEAR_LEAD) return { encoding: best.encoding, doubtful: false };

  const close = guesses.filter(({ confidence }) => best.confidence - confidence < CLEAR_LEAD);
  const likely = looksLatin(sample)
    ? [WESTERN]
    : USUAL_TEXT.filter(([, usual]) => usual.test(sample)).map(([name]) => name);
  const preferred = likely.find((name) => close.some(({ encoding }) => encoding === name));
  return { encoding: preferred ?? best.encoding, doubtful: true };
}
