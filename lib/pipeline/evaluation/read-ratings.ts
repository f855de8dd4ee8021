import { inLineOrder, type Problem, quoted } from "@/lib/formats/problem";
import { readTable, type Row } from "@/lib/formats/table/read";
import type { FieldRating, Scoring } from "@/lib/protocols/scoring";
import { lettersOf } from "@/lib/protocols/words";
import { groupBy } from "@/lib/stats/groups";
import { ID_COLUMN, type Pair, someOf } from "./read-lines";

/** By the id of the pair. */
export type Ratings = ReadonlyMap<string, readonly FieldRating[]>;

const COLUMNS = {
  id: ID_COLUMN,
  field: { required: true },
  adequacy: { required: true },
  redundancy: { required: true },
};

type Column = keyof typeof COLUMNS;

const SPACE = 0x20;

export function readRatings(
  bytes: Uint8Array,
  scoring: Scoring,
  pairs: readonly Pair[],
): { ratings: Ratings; problems: Problem[] } {
  // Answers without any text need no ratings, so an empty file is no fault in itself.
  if (bytes.every((byte) => byte <= SPACE)) return { ratings: new Map(), problems: [] };
  const table = readTable(bytes, COLUMNS);
  const problems = [...table.problems];
  const fields = new Map(scoring.fields.map(({ key }) => [lettersOf(key), key]));

  function refuse({ line }: Row<Column>, field: Column, cause: string): void {
    problems.push({ severity: "error", line, field, message: `${cause} The rating is left out.` });
  }

  function markIn(row: Row<Column>, column: Column): number | undefined {
    const { value, problem } = table.number(row, column);
    if (value !== undefined && value >= 0 && value <= 1) return value;
    const cause = value === undefined ? "This is empty." : `${value} is not between 0 and 1.`;
    refuse(row, column, problem?.message ?? cause);
    return undefined;
  }

  const ratings = table.rows.flatMap((row) => {
    const { id, field: written } = row.cells;
    const field = fields.get(lettersOf(written.slice(written.lastIndexOf(".") + 1)));
    if (!id) refuse(row, "id", "This is empty.");
    else if (!field) refuse(row, "field", `${quoted(written)} is not a field that is scored.`);
    if (!id || !field) return [];
    const [adequacy, redundancy] = [markIn(row, "adequacy"), markIn(row, "redundancy")];
    if (adequacy === undefined || redundancy === undefined) return [];
    return [{ line: row.line, id, field, adequacy, redundancy }];
  });

  const asked = new Set(pairs.map(({ id }) => id));
  const strays = ratings.filter(({ id }) => !asked.has(id));
  if (strays.length > 0) {
    const ids = [...new Set(strays.map(({ id }) => id))];
    const message = `Passed over, since the QA file lacks them: the ratings of ${someOf(ids, "id")}.`;
    problems.push({ severity: "warning", line: strays[0]?.line, message });
  }
  return { ratings: groupBy(ratings, ({ id }) => id), problems: inLineOrder(problems) };
}
