import type { ReactNode } from "react";
import type { Counts, ReleaseSummary } from "@/lib/pipeline/release/manifest";

export function CountsTable({
  counts,
  splits,
}: {
  counts: Counts;
  splits: ReleaseSummary["splits"];
}): ReactNode {
  const { train, validation, test } = splits?.counts ?? {};
  const rows = { Train: train, Validation: validation, Test: test, All: counts };
  return (
    <table className="w-full max-w-md text-end text-sm tabular-nums">
      <thead className="text-muted">
        <tr className="*:py-1 *:font-medium">
          <th scope="col" className="text-start">
            Split
          </th>
          <th scope="col">Clips</th>
          <th scope="col">Chains</th>
          <th scope="col">QA pairs</th>
        </tr>
      </thead>
      <tbody>
        {Object.entries(rows).map(
          ([name, row]) =>
            row && (
              <tr key={name} className="border-t *:py-1 last:font-semibold">
                <th scope="row" className="text-start [font-weight:inherit]">
                  {name}
                </th>
                {[row.clips, row.chains, row.pairs].map((count, column) => (
                  <td key={column}>{count.toLocaleString("en")}</td>
                ))}
              </tr>
            ),
        )}
      </tbody>
    </table>
  );
}
