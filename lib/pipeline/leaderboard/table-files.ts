import { z } from "zod";
import { type CsvCell, writeCsv } from "@/lib/formats/csv";
import type { Interval } from "@/lib/stats/bootstrap";
import { markdownTable, plainText } from "../release/markdown";
import { judgeQuerySchema, NO_JUDGE } from "./judges";
import type { Entry, Leaderboard } from "./leaderboard";

export const tableQuerySchema = judgeQuerySchema.extend({ format: z.enum(["md", "tex", "csv"]) });

type Table = Pick<
  Leaderboard,
  "judge" | "scoreName" | "scoreHeading" | "tasks" | "entries" | "differences" | "legend" | "cautions"
>;

const DRAFTER_MARK = "‡";
const TEXT_COLUMNS = 2;

/** Holm's p-value for the difference from the ranked entry below. */
function pAgainstNext({ entries, differences }: Table, at: number): number | null {
  const ids = [entries[at]?.id, entries[at + 1]?.id];
  return differences.find(({ between }) => between.every((id) => ids.includes(id)))?.pHolm ?? null;
}

function intervalText(interval: Interval | null | undefined): string {
  return interval?.map((bound) => bound.toFixed(2)).join(" to ") ?? "–";
}

function pText(p: number | null): string {
  if (p === null) return "–";
  return p < 0.001 ? "<0.001" : p.toFixed(3);
}

function nameOf({ name, alsoDrafted }: Entry): string {
  return alsoDrafted ? `${name} ${DRAFTER_MARK}` : name;
}

function printedRows(table: Table): string[][] {
  const keys = table.tasks.map(({ key }) => key);
  const rows = table.entries.map((entry, at) => {
    const { standing } = entry;
    const ofTasks = keys.map((key) => standing?.tasks[key]);
    return [
      nameOf(entry),
      entry.setup,
      ...ofTasks.map((task) => (task ? `${task.score.toFixed(2)}${task.mark}` : "–")),
      standing?.score.toFixed(2) ?? "–",
      intervalText(standing?.interval),
      pText(pAgainstNext(table, at)),
    ];
  });
  return [["Model", "Setup", ...keys, table.scoreHeading, "95% interval", "p"], ...rows];
}

/** All that the figures must not travel without. */
function captionOf({ judge, scoreName, entries, legend, cautions }: Table): string {
  return [
    `${scoreName}.`,
    ...(judge.key === NO_JUDGE ? [] : [`Judge: ${judge.name}.`]),
    ...legend,
    "p: against the next row, Holm-corrected over all pairs of ranked rows.",
    ...(entries.some(({ alsoDrafted }) => alsoDrafted) ? [`${DRAFTER_MARK} also drafted the chains.`] : []),
    ...entries.flatMap(({ name, notes }) => notes.map((note) => `${name}: ${note}`)),
    ...cautions,
  ].join(" ");
}

function markdown(table: Table): string {
  return `${markdownTable(printedRows(table))}\n\n${plainText(captionOf(table))}\n`;
}

const LATEX: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After a row's end, these would be read as its options.
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  "†": "\\dag{}",
  "‡": "\\ddag{}",
  "–": "--",
};

function latexText(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[\\~^<>|[\]*†‡–&%$#_{}]/g, (character) => LATEX[character] ?? `\\${character}`);
}

function latex(table: Table): string {
  const rows = printedRows(table);
  const [heading = "", ...body] = rows.map((row) => `${row.map(latexText).join(" & ")} \\\\`);
  const columns = rows[0]?.map((_, column) => (column < TEXT_COLUMNS ? "l" : "r")).join("") ?? "";
  return [
    "% Needs \\usepackage{booktabs}.",
    "\\begin{table*}",
    "\\centering",
    `\\caption{${latexText(captionOf(table))}}`,
    `\\begin{tabular}{${columns}}`,
    "\\toprule",
    heading,
    "\\midrule",
    ...body,
    "\\bottomrule",
    "\\end{tabular}",
    "\\end{table*}\n",
  ].join("\n");
}

const TASK_COLUMNS = ["", "_low", "_high", "_n", "_parsed", "_score_parsed"];

/** Unrounded, with one figure a cell. */
function csv(table: Table): string {
  const keys = table.tasks.map(({ key }) => key);
  const heading = [
    ...["rank", "model", "setup", "measure", "judge", "score", "score_low", "score_high", "p_holm_next"],
    ...keys.flatMap((key) => TASK_COLUMNS.map((column) => key + column)),
    ...["also_drafted", "notes"],
  ];
  const rows = table.entries.map(({ rank, name, setup, standing, alsoDrafted, notes }, at): CsvCell[] => {
    const ofTasks = keys.flatMap((key) => {
      const task = standing?.tasks[key];
      return [
        task?.score,
        task?.interval?.[0],
        task?.interval?.[1],
        task?.n,
        task?.parsed,
        task?.scoreParsed,
      ];
    });
    const total = [
      standing?.score,
      standing?.interval?.[0],
      standing?.interval?.[1],
      pAgainstNext(table, at),
    ];
    return [
      rank,
      name,
      setup,
      table.scoreName,
      table.judge.name,
      ...total,
      ...ofTasks,
      alsoDrafted,
      notes.join(" "),
    ];
  });
  return writeCsv([heading, ...rows], { bom: true });
}

export const TABLE_FILES = {
  md: { write: markdown, contentType: "text/markdown; charset=utf-8" },
  tex: { write: latex, contentType: "application/x-tex; charset=utf-8" },
  csv: { write: csv, contentType: "text/csv; charset=utf-8" },
};
