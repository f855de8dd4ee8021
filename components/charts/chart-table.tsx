import type { ReactNode } from "react";
import { type Chart, formatValue, valuesAt } from "./chart";

export function ChartTable({ chart, onScreen }: { chart: Chart; onScreen: boolean }): ReactNode {
  return (
    <div className={onScreen ? undefined : "relative -mt-3 *:sr-only"}>
      <div>
        <table aria-label={chart.title} className="w-full text-sm wrap-anywhere">
          <thead className="text-muted">
            <tr className="*:py-1 *:font-medium">
              <th scope="col" className="text-start">
                {chart.labelHeading}
              </th>
              {chart.series.map(({ name }, series) => (
                <th key={series} scope="col" className="ps-3 text-end">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {chart.labels.map((label, row) => (
              <tr key={row} className="border-t *:py-1">
                <th scope="row" className="user-text text-start font-normal">
                  {label}
                </th>
                {valuesAt(chart, row).map((value, series) => (
                  <td key={series} className="ps-3 text-end tabular-nums">
                    {formatValue(chart, value)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
