import { counted } from "@/lib/formats/count";
import { inLineOrder, type Problem, quoted } from "@/lib/formats/problem";
import { type Columns, readTable, type Row } from "@/lib/formats/table/read";
import { foldText } from "@/lib/protocols/words";
import { groupBy } from "@/lib/stats/groups";
import { type Column, type Label, labelReader, MISSING, type Scale } from "./labels";

export interface Rating {
  line: number;
  item: string;
  rater: string;
  label: Label;
}

const COLUMNS: Columns<Column> = {
  item: { required: true, aliases: ["item_id", "unit", "clip", "task"] },
  rater: { required: true, aliases: ["rater_id", "annotator", "annotator_id", "coder", "worker"] },
  label: { required: true, aliases: ["labels", "rating", "value", "answer"] },
};

/** A Chinese or Japanese keyboard types `１２` for `12`. */
function inPlainWidth(row: Row<Column>): Row<Column> {
  const plain = (text: string): string => text.replace(/[！-～]+/g, (wide) => wide.normalize("NFKC"));
  const { item, rater, label } = row.cells;
  return { ...row, cells: { item: plain(item), rater: plain(rater), label: plain(label) } };
}

/** One problem for each message, at its first line: a wrong label is often wrong a thousand times. */
function gathered(problems: readonly Problem[]): Problem[] {
  return [...groupBy(problems, ({ message }) => message).values()].map(([first, ...others]) => {
    const more = others.length > 0 ? ` The same goes for ${counted(others.length, "more row")}.` : "";
    return { ...first, message: `${first.message}${more}` };
  });
}

/** A repeat counts once. Where a rater gave an item two labels, nothing says which is meant, so neither counts. */
function withoutRepeats(ratings: readonly Rating[], problems: Problem[]): Rating[] {
  const groups = groupBy(ratings, ({ item, rater }) => JSON.stringify([item, rater]));
  return [...groups.values()].flatMap(([first, ...repeats]) => {
    const rival = repeats.find(({ label }) => label.key !== first.label.key);
    if (rival) {
      const message = `${quoted(first.rater)} gave ${quoted(first.item)} another label on line ${first.line}. Neither counts.`;
      problems.push({ severity: "error", line: rival.line, message });
      return [];
    }
    for (const { line } of repeats) {
      problems.push({ severity: "warning", line, message: "This repeats an earlier row, and counts once." });
    }
    return [first];
  });
}

/** Names that may not mean what they are taken for. */
function doubtsAbout(field: Column, named: readonly { line: number; name: string }[]): Problem[] {
  const firsts = [...groupBy(named, ({ name }) => name).values()].map(([first]) => first);
  const doubts: Problem[] = [];
  for (const [first, second] of groupBy(firsts, ({ name }) => foldText(name)).values()) {
    const warn = (line: number, message: string): void =>
      void doubts.push({ severity: "warning", line, field, message });
    if (second) warn(second.line, `${quoted(second.name)} and ${quoted(first.name)} count as two ${field}s.`);
    if (field === "label" && MISSING.test(first.name)) {
      warn(
        first.line,
        `${quoted(first.name)} counts as a label. Leave the cell empty where there is no rating.`,
      );
    }
  }
  return doubts;
}

export function readRatings(bytes: Uint8Array, scale: Scale): { ratings: Rating[]; problems: Problem[] } {
  const table = readTable(bytes, COLUMNS);
  const readLabel = labelReader(table, scale);
  const unrated = `There is no rating here.${scale.level === "set" ? ' For a set of nothing, write "none".' : ""}`;
  const problems: Problem[] = [];

  function readRow(row: Row<Column>): Rating[] {
    const { line, cells } = row;
    const label = readLabel(row);
    const unnamed = (["item", "rater"] as const).find((column) => cells[column] === "");
    if (!label) {
      problems.push({ severity: "warning", line, field: "label", message: unrated });
    } else if (unnamed) {
      problems.push({
        severity: "error",
        line,
        field: unnamed,
        message: `No ${unnamed} is named. The row is left out.`,
      });
    } else if ("fault" in label) {
      problems.push({
        severity: "error",
        line,
        field: "label",
        message: `${label.fault} The row is left out.`,
      });
    } else {
      return [{ line, item: cells.item, rater: cells.rater, label }];
    }
    return [];
  }

  const ratings = withoutRepeats(table.rows.map(inPlainWidth).flatMap(readRow), problems);
  const raters = ratings.map(({ line, rater }) => ({ line, name: rater }));
  const labels = ratings.flatMap(({ line, label }) => label.members.map((name) => ({ line, name })));
  const doubts = [...doubtsAbout("rater", raters), ...(scale.order ? [] : doubtsAbout("label", labels))];
  return { ratings, problems: inLineOrder([...table.problems, ...gathered(problems), ...doubts]) };
}
