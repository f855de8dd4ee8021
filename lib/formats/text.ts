import iconv from "iconv-lite";
import { adviceOnBinary } from "./binary";
import { guessLegacyEncoding } from "./legacy-encoding";
import { type Problem, quoted } from "./problem";

export interface DecodedText {
  /** Without a byte order mark, every line ending in `\n`. Undefined where the file is not text. */
  text?: string;
  encoding?: string;
  /** Set where the encoding is a guess that a person should look at. */
  isDoubtful?: true;
  problems: Problem[];
}

const SAMPLE_BYTES = 8192;
const XML_ENCODING = /^<\?xml[^>]*encoding=["']([\w-]+)/;

// UTF-32 LE comes first, because its mark begins with that of UTF-16 LE.
const BYTE_ORDER_MARKS = [
  ["utf-32le", [0xff, 0xfe, 0, 0]],
  ["utf-32be", [0, 0, 0xfe, 0xff]],
  ["utf-8", [0xef, 0xbb, 0xbf]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
] as const;

function markedEncoding(bytes: Uint8Array): string | undefined {
  return BYTE_ORDER_MARKS.find(([, mark]) => mark.every((byte, at) => bytes[at] === byte))?.[0];
}

/** In UTF-16, digits, spaces and line ends leave a zero in every second byte, whatever the language. */
function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zerosAt = (parity: number): number => sample.filter((byte, at) => !byte && at % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) < sample.length / 20) return undefined;
  if (odd > even * 4) return "utf-16le";
  return even > odd * 4 ? "utf-16be" : undefined;
}

/** A file that a crash cut short can end in zeros, and one from DOS in Ctrl-Z. */
function withoutPadding(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\0" || text[end - 1] === "\x1a") end--;
  return text.slice(0, end);
}

function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_BYTES);
  const controls = sample.match(/[\0-\x08\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  return controls > Math.max(2, sample.length / 50);
}

/** Text in a legacy encoding forms a valid UTF-8 sequence only now and then. */
function isMostlyUtf8(text: string): boolean {
  const firstBad = text.indexOf("\uFFFD");
  if (firstBad < 0) return true;
  const sample = text.slice(Math.max(0, firstBad - 500_000), firstBad + 500_000);
  const wide = sample.match(/[^\0-\x7f]/g) ?? [];
  return wide.filter((character) => character === "\uFFFD").length * 3 <= wide.length;
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

function unicodeEncodingOf(bytes: Uint8Array): string | undefined {
  const wide = markedEncoding(bytes) ?? unmarkedUtf16(bytes);
  return wide ?? (isUtf8(bytes) || isMostlyUtf8(new TextDecoder().decode(bytes)) ? "utf-8" : undefined);
}

/** An encoding that was chosen for many files at once must not garble those that are plainly Unicode. */
export function unlessUnicode(bytes: Uint8Array, encoding: string | undefined): string | undefined {
  return encoding === undefined || unicodeEncodingOf(bytes) ? undefined : encoding;
}

function chooseEncoding(bytes: Uint8Array): { encoding: string; doubtful: boolean } {
  const unicode = unicodeEncodingOf(bytes);
  if (unicode) return { encoding: unicode, doubtful: false };
  const declared = XML_ENCODING.exec(String.fromCharCode(...bytes.subarray(0, 100)))?.[1]?.toLowerCase();
  if (declared && isEncoding(declared) && !declared.startsWith("utf")) {
    return { encoding: declared === "iso-8859-1" ? "windows-1252" : declared, doubtful: false };
  }
  return guessLegacyEncoding(bytes);
}

function warningAt(text: string, at: number, message: (excerpt: string) => string): Problem {
  const before = text.slice(0, at).split("\n");
  const [after = ""] = text.slice(at, at + 30).split("\n");
  const excerpt = `${before.at(-1)?.slice(-20) ?? ""}${after}`.trim().toWellFormed();
  return { severity: "warning", line: before.length, message: message(excerpt) };
}

function refused(message: string): DecodedText {
  return { problems: [{ severity: "error", message }] };
}

/** iconv-lite also knows ways of writing bytes as text, which no file is saved in. */
export function isEncoding(name: string): boolean {
  return !/^(base64|hex)$/i.test(name) && iconv.encodingExists(name);
}

/** The one decoder for every text file that a user brings. */
export function decodeText(bytes: Uint8Array, chosenEncoding?: string): DecodedText {
  const advice = adviceOnBinary(bytes);
  if (advice) return refused(advice);
  if (chosenEncoding !== undefined && !isEncoding(chosenEncoding)) {
    return refused(`${quoted(chosenEncoding)} is not an encoding. Try utf-8, windows-1250 or gb18030.`);
  }

  const { encoding, doubtful } = chosenEncoding
    ? { encoding: chosenEncoding.toLowerCase(), doubtful: false }
    : chooseEncoding(bytes);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const decoded = withoutPadding(iconv.decode(buffer, encoding));
  if (isBinary(decoded) || (decoded === "" && bytes.length > 4)) {
    return refused(`This is not a text file${chosenEncoding ? ` in ${encoding}` : ""}.`);
  }

  // CR CR LF is what CRLF becomes when it is written in text mode on Windows.
  const text = decoded.replace(/\r\r\n|\r\n?/g, "\n");
  const problems: Problem[] = [];
  if (doubtful) {
    const message = (excerpt: string): string =>
      `The encoding is not UTF-8, and ${encoding} is a guess. If "${excerpt}" looks wrong, choose another encoding or save the file as UTF-8.`;
    problems.push(warningAt(text, text.search(/[^\0-\x7f]/), message));
  }
  if (text.includes("\uFFFD")) {
    const message = (excerpt: string): string =>
      `Some characters are damaged, or not in the file's encoding (${encoding}). The first is in "${excerpt}".`;
    problems.push(warningAt(text, text.indexOf("\uFFFD"), message));
  }
  return { text, encoding, ...(doubtful && { isDoubtful: true }), problems };
}
