export const FONT_SIZE = 12;

/** On the page a colour follows the theme. A saved file is for print, and has the light one. */
export const COLOURS = {
  ink: { className: "text-ink", print: "#1c1b22" },
  muted: { className: "text-muted", print: "#5f5e6b" },
  line: { className: "text-line", print: "#e2e2de" },
  accent: { className: "text-accent", print: "#5b48c8" },
  teal: { className: "text-teal", print: "#0a6e6e" },
  warn: { className: "text-warn", print: "#8a5100" },
  info: { className: "text-info", print: "#155fb0" },
  bad: { className: "text-bad", print: "#b3261e" },
  good: { className: "text-good", print: "#136c3f" },
};

export type Colour = keyof typeof COLOURS;

const SERIES_COLOURS: readonly Colour[] = ["accent", "warn", "teal", "bad", "info", "good", "muted"];

/** One SVG element. The page and the saved file are both made from these, so they cannot differ. */
export interface Shape {
  tag: "rect" | "text" | "path" | "circle";
  colour: Colour;
  /** In React's spelling. */
  attributes: Record<string, string | number>;
  text?: string;
  tooltip?: string;
}

export interface Drawing {
  height: number;
  shapes: Shape[];
}

export function seriesColour(index: number): Colour {
  return SERIES_COLOURS[index % SERIES_COLOURS.length] ?? "accent";
}

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Extended_Pictographic}MWmw@%]/u;
const graphemes = new Intl.Segmenter("en");

function lettersOf(text: string): string[] {
  return Array.from(graphemes.segment(text), ({ segment }) => segment);
}

function letterWidth(letter: string): number {
  if (WIDE.test(letter)) return FONT_SIZE;
  return FONT_SIZE * (/\p{Lu}/u.test(letter) ? 0.72 : 0.58);
}

/** A generous guess, since a saved file is shown in fonts that we cannot measure. */
export function textWidth(text: string): number {
  return lettersOf(text).reduce((width, letter) => width + letterWidth(letter), 0);
}

export function shortened(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  let kept = "";
  for (const letter of lettersOf(text)) {
    if (textWidth(`${kept}${letter}…`) > width) break;
    kept += letter;
  }
  return `${kept}…`;
}

/** `y` is the middle of the line. */
export function textAt(
  text: string,
  x: number,
  y: number,
  textAnchor: "start" | "middle" | "end" = "start",
  colour: Colour = "muted",
): Shape {
  return { tag: "text", colour, text, attributes: { x, y: y + FONT_SIZE / 3, textAnchor } };
}

const LEGEND_ROW = 20;

/** Nothing for a single series, which the title names. */
export function drawLegend(
  names: readonly string[],
  width: number,
  swatch: (index: number, x: number, y: number) => Shape,
): Drawing {
  if (names.length < 2) return { height: 0, shapes: [] };
  const shapes: Shape[] = [];
  let [x, y] = [0, LEGEND_ROW / 2];
  for (const [index, name] of names.entries()) {
    const text = shortened(name, width - 24);
    const room = 24 + textWidth(text);
    if (x > 0 && x + room > width) [x, y] = [0, y + LEGEND_ROW];
    shapes.push(swatch(index, x, y), { ...textAt(text, x + 24, y), tooltip: name });
    x += room + 12;
  }
  return { height: y + LEGEND_ROW, shapes };
}
