import type { ReactNode } from "react";
import type { Grid } from "@/lib/pipeline/leaderboard/details";
import type { Leaderboard } from "@/lib/pipeline/leaderboard/leaderboard";
import { FigureRow, FigureTable } from "../agreement/figure-table";
import type { Chart } from "../charts/chart";
import { ChartCard } from "../charts/chart-card";
import { Confusions } from "./confusions";
import { points, shade } from "./figures";
import type { Place } from "./place";

function chartOf({ title, help, columns, rows }: Grid): Chart {
  return {
    kind: "bars",
    title,
    note: help,
    labelHeading: "Model",
    labels: rows.map(({ name }) => name),
    series: columns.map((name, at) => ({ name, values: rows.map(({ values }) => values[at] ?? null) })),
  };
}

/** A row for each field, since there are more of them than of models. */
function FieldTable({ title, help, columns, rows }: Grid): ReactNode {
  return (
    <FigureTable title={title} note={help} columns={["Field", ...rows.map(({ name }) => name)]}>
      {columns.map((field, at) => (
        <FigureRow key={field} name={field}>
          {rows.map(({ values }, model) => (
            <td key={model} className="tabular-nums">
              <span
                className="block w-16 rounded-md px-2 text-right"
                style={{ background: shade("accent", (values[at] ?? 0) / 100) }}
              >
                {points(values[at])}
              </span>
            </td>
          ))}
        </FigureRow>
      ))}
    </FigureTable>
  );
}

export function FieldsView({ place, board }: { place: Place; board: Leaderboard }): ReactNode {
  return (
    <>
      {board.fields.columns.length > 0 && <FieldTable {...board.fields} />}
      <div className="grid gap-5 md:grid-cols-2">
        <ChartCard
          chart={chartOf(board.ablation)}
          empty="Evaluate one model with two kinds of evidence, such as the question only and the frames."
        />
        {board.breakdowns.map((grid) => (
          <ChartCard key={grid.title} chart={chartOf(grid)} />
        ))}
      </div>
      <Confusions place={place} board={board} />
    </>
  );
}
