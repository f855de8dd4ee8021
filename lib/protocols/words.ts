/** A stretch of a text, by its UTF-16 offsets. */
export interface Stretch {
  start: number;
  end: number;
}

export interface Word extends Stretch {
  /** The word as it is compared: see `foldText`. */
  folded: string;
}

// Chinese, Japanese and Thai are cut by dictionary whatever the locale. A fixed one makes browser and server agree.
const segmenter = new Intl.Segmenter("en", { granularity: "word" });

/** The text cut into words and what lies between them. Joined, the pieces are the text again. */
export function splitAtWords(text: string): string[] {
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** Without the differences that a reader ignores: letter case, full-width forms, the shape of an apostrophe. */
export function foldText(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/[’ʼ]/g, "'");
}

/** Letters and digits alone, so that `Fine description`, `fine_description` and `fineDescription` are one. */
export function lettersOf(text: string): string {
  return foldText(text).replace(/[^\p{L}\p{M}\p{N}]/gu, "");
}

/** What two spellings of one label have in common. */
export function labelKey(label: string): string {
  return label
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, "")
    .replace(/[.。]$/, "");
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  for (const { segment, index, isWordLike } of segmenter.segment(text)) {
    if (isWordLike) words.push({ start: index, end: index + segment.length, folded: foldText(segment) });
  }
  return words;
}

export function occurrences(text: string, part: string): Stretch[] {
  const found: Stretch[] = [];
  if (!part) return found;
  for (let start = text.indexOf(part); start >= 0; start = text.indexOf(part, start + part.length)) {
    found.push({ start, end: start + part.length });
  }
  return found;
}

export function liesWithin(inner: Stretch, stretches: readonly Stretch[]): boolean {
  return stretches.some(({ start, end }) => start <= inner.start && inner.end <= end);
}

const QUOTATION = new RegExp(
  [
    /["“„][^"“”„]+["“”]/u,
    /«[^«»]+»|「[^「」]+」|『[^『』]+』/u,
    // Between two letters, a single mark is an apostrophe.
    /(?<![\p{L}\p{N}])['‘](?:[^'‘’]|(?<=\p{L})['’](?=\p{L}))+['’](?![\p{L}\p{N}])/u,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gu",
);

/** What stands between quotation marks. */
export function quotationsIn(text: string): Stretch[] {
  return Array.from(text.matchAll(QUOTATION), ({ index, 0: match }) => ({
    start: index + 1,
    end: index + match.length - 1,
  }));
}
