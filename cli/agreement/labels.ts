import { quoted } from "@/lib/formats/problem";
import { readNumber } from "@/lib/formats/table/numbers";
import type { Row, Table } from "@/lib/formats/table/read";
import { foldText } from "@/lib/protocols/words";
import { keyOfSet } from "@/lib/stats/krippendorff-alpha";

export const LEVELS = ["nominal", "ordinal", "interval", "set"] as const;

export interface Scale {
  level: (typeof LEVELS)[number];
  /** The labels from lowest to highest. */
  order?: readonly string[];
}

export type Column = "item" | "rater" | "label";

export interface Label {
  /** The same for labels that are the same. */
  key: string;
  /** What it consists of, as written: one name, or a set's members. */
  members: string[];
  /** Where the scale has an order. */
  place?: number;
}

/** Undefined where the cell says that there is no rating. */
export type LabelReader = (row: Row<Column>) => Label | { fault: string } | undefined;

/** How R, pandas, spreadsheets and databases write a missing value. */
export const MISSING = /^(?:na|#?n\/a|nan|null|<na>)$/i;

function readSet({ cells }: Row<Column>): Label | undefined {
  if (cells.label === "") return undefined;
  const members = cells.label.split("|").flatMap((member) => member.trim() || []);
  return { key: keyOfSet(members), members };
}

function readName({ cells }: Row<Column>): Label | undefined {
  // A column of whole numbers with a gap in it comes out of pandas as 1.0, 2.0.
  const name = cells.label.replace(/^(-?\d+)[.,]0$/, "$1");
  return name === "" ? undefined : { key: name, members: [name] };
}

function placed(place: number, name: string): Label {
  return { key: String(place), members: [name], place };
}

function numberReader(table: Table<Column>, level: Scale["level"]): LabelReader {
  const advice =
    level === "ordinal" ? " For labels in words, give their order, as in --order Low,Medium,High." : "";
  return (row) => {
    if (MISSING.test(row.cells.label)) return undefined;
    const { value, problem } = table.number(row, "label");
    if (problem) return { fault: `${problem.message}${advice}` };
    return value === undefined ? undefined : placed(value, String(value));
  };
}

function orderReader(table: Table<Column>, level: Scale["level"], order: readonly string[]): LabelReader {
  const numbers = order
    .map((name) => readNumber(name, "."))
    .map((reading) => ("value" in reading ? reading.value : NaN));
  const areValues = level === "interval" && !numbers.includes(NaN);
  const folded = order.map(foldText);
  return (row) => {
    const text = row.cells.label;
    const value = table.number(row, "label").value;
    const matches = [order.indexOf(text), folded.indexOf(foldText(text)), numbers.indexOf(value ?? NaN)];
    const at = matches.find((match) => match >= 0);
    if (at !== undefined) return placed(areValues ? (numbers[at] ?? at) : at, order[at] ?? text);
    if (text === "" || MISSING.test(text)) return undefined;
    return { fault: `${quoted(text)} is not in --order (${order.join(", ")}).` };
  };
}

export function labelReader(table: Table<Column>, { level, order }: Scale): LabelReader {
  if (level === "set") return readSet;
  if (order) return orderReader(table, level, order);
  return level === "nominal" ? readName : numberReader(table, level);
}
