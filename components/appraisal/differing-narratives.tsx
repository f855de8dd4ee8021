import Link from "next/link";
import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import type { ObserversReport } from "@/lib/protocols/appraisal/reports/observers";
import { wordsFor } from "@/lib/protocols/appraisal/wording";
import { FigureRow, FigureTable } from "../agreement/figure-table";
import { signed } from "./charts";

export function DifferingNarratives({
  projectId,
  report,
}: {
  projectId: string;
  report: ObserversReport;
}): ReactNode {
  if (report.differing.length === 0) return null;
  return (
    <FigureTable
      title="Where they differ most"
      note="Points between the author and the observers' mean, on average over the ratings."
      columns={["Narrative", "Distance", "Widest shift"]}
    >
      {report.differing.map(({ id = "", key, opening, observers, distance, widest }) => {
        const name = (
          <>
            <Link href={`/projects/${projectId}/items/${id}`} prefetch={false} className="link user-text">
              {key}
            </Link>
            <span dir="auto" className="line-clamp-2 max-w-xl min-w-56 font-normal text-muted wrap-anywhere">
              {opening}
            </span>
          </>
        );
        return (
          <FigureRow key={key} name={name}>
            <td className="whitespace-nowrap tabular-nums">
              {distance.toFixed(2)}
              <span className="block text-xs text-muted">{counted(observers, "observer")}</span>
            </td>
            <td className="min-w-48">
              <span className="tabular-nums">{signed(widest.shift, 1)}</span>
              <span className="user-text block text-xs text-muted">
                {wordsFor(widest.key, report.wording)}
              </span>
            </td>
          </FigureRow>
        );
      })}
    </FigureTable>
  );
}
