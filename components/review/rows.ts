import { counted } from "@/lib/formats/count";
import type { Column, ReviewSheet } from "@/lib/pipeline/review/sheet";
import type { Field, FieldValue, Person } from "@/lib/protocols/field";
import { type Comparison, sayingOn } from "@/lib/protocols/review/compare";
import { agreeOn } from "@/lib/protocols/review/compare-episode";
import { type Choices, fieldPoint, pointOn, WHOLE_ITEM } from "@/lib/protocols/review/points";
import type { TrackFixes } from "@/lib/protocols/track-fixes";
import { valueText } from "../chain/value-view";

/** One answer on one point. */
export interface Cell {
  /** What the point is set to when this answer is taken. */
  value: FieldValue | null;
  text: string;
  isResult: boolean;
}

export interface Row {
  point: string;
  label: string;
  /** Unset on a point that is about a whole chain or clip. */
  field?: Field;
  draft?: Cell;
  /** By column. None where that person has no word on the point. */
  cells: (Cell | undefined)[];
  /** What the point comes to; undefined while it is in dispute. */
  result: FieldValue | null | undefined;
  isDisputed: boolean;
  isRuled: boolean;
  differs: boolean;
}

export interface Table {
  sheet: ReviewSheet;
  comparison: Comparison;
  choices: Choices;
  fields: readonly Field[];
  /** Everyone whom any column names. */
  roster: readonly Person[];
}

export const NO_VALUE = "No evidence";

/** Two reasons for leaving something out are the same answer. */
function yesOrNoRow(
  { choices }: Table,
  row: Pick<Row, "point" | "label" | "isDisputed"> & { now: string | null },
  reasons: (string | null | undefined)[],
  words: (reason: string | null) => string,
): Row {
  const isRuled = choices[row.point] !== undefined;
  const result = row.isDisputed && !isRuled ? undefined : row.now;
  const cells = reasons.map((value) =>
    value === undefined
      ? undefined
      : { value, text: words(value), isResult: result !== undefined && !value === !result },
  );
  const answers = new Set(cells.flatMap((cell) => (cell ? [cell.value === null] : [])));
  return { ...row, cells, result, isRuled, differs: answers.size > 1 || isRuled || result !== null };
}

function describeFixes(all: readonly TrackFixes[]): string {
  const changes = all.flatMap(({ offset, lines }) => [
    ...(offset === 0 ? [] : [`Shifted by ${offset} s`]),
    ...lines.map(({ line, cue }) => `Line ${line + 1}: ${cue.speaker ? `${cue.speaker}: ` : ""}${cue.text}`),
  ]);
  const more = changes.length > 8 ? [`and ${counted(changes.length - 8, "more line")}`] : [];
  return [...changes.slice(0, 8), ...more].join("\n") || "No changes";
}

function wholeItemRows(table: Table): Row[] {
  const { sheet, choices, comparison } = table;
  const { disputed } = comparison.item;
  const clash = (point: string, label: string, describe: (column: Column) => string): Row[] => {
    const result = choices[point]?.value;
    const cells = sheet.columns.map((column) =>
      column.counts
        ? { value: column.id, text: describe(column), isResult: column.id === result }
        : undefined,
    );
    const row = {
      point,
      label,
      cells,
      result,
      isDisputed: true,
      isRuled: result !== undefined,
      differs: true,
    };
    return disputed.includes(point) ? [row] : [];
  };
  const point = pointOn(WHOLE_ITEM, "suitable");
  const suitable = yesOrNoRow(
    table,
    { point, label: "Clip", isDisputed: disputed.includes(point), now: comparison.unsuitable },
    sheet.columns.map(({ answers }) => answers.unsuitable),
    (reason) => (reason === null ? "Suitable" : `Unsuitable: ${reason}`),
  );
  return [
    { ...suitable, differs: true },
    ...clash(pointOn(WHOLE_ITEM, "people"), "People", ({ answers }) =>
      answers.roster.map(({ label }) => label).join("\n"),
    ),
    ...clash(pointOn(WHOLE_ITEM, "subtitles"), "Subtitles", ({ answers }) =>
      describeFixes(answers.trackFixes),
    ),
  ];
}

const NOT_ADDED = "Did not add it";

function episodeRows(table: Table, episode: Comparison["episodes"][number]): Row[] {
  const { sheet, choices, fields, roster } = table;
  const { id, disputed, rejection } = episode;
  const sayings = sheet.columns.map((column) => sayingOn(column, id, choices));
  const point = pointOn(id, "kept");
  const kept = yesOrNoRow(
    table,
    { point, label: "Chain", isDisputed: disputed.includes(point), now: rejection },
    sayings.map((said, index) => {
      if (said) return said.rejection;
      return sheet.columns[index]?.answers.unsuitable === null ? NOT_ADDED : undefined;
    }),
    (reason) => (reason === null ? "Kept" : reason === NOT_ADDED ? reason : `Rejected: ${reason}`),
  );

  const draft = sheet.episodes.find((each) => each.id === id)?.draft;
  const fieldRows = fields.map((field): Row => {
    const at = fieldPoint(id, field.key);
    const isRuled = choices[at] !== undefined;
    const isDisputed = disputed.includes(at);
    const result = isDisputed && !isRuled ? undefined : (episode.values[field.key] ?? null);
    const cellOf = (value: FieldValue | undefined): Cell => ({
      value: value ?? null,
      text: value === undefined ? NO_VALUE : valueText(field, value, roster),
      isResult: result !== undefined && agreeOn(field, value, result ?? undefined),
    });
    const cells = sayings.map((said) =>
      said?.rejection === null ? cellOf(said.values[field.key]) : undefined,
    );
    const differs = isRuled || cells.some((cell) => cell && !cell.isResult);
    const drafted = draft?.[field.key];
    const row = { point: at, label: field.label, field, cells, result, isDisputed, isRuled, differs };
    return { ...row, draft: drafted === undefined ? undefined : cellOf(drafted) };
  });
  return [kept, ...(rejection === null ? fieldRows : [])];
}

export function rowsOf(table: Table, partId: string): Row[] {
  const episode = table.comparison.episodes.find(({ id }) => id === partId);
  return episode ? episodeRows(table, episode) : wholeItemRows(table);
}
