"use client";

import { useMutation } from "@tanstack/react-query";
import { Download, Table2 } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { Button, IconButton } from "../ui/button";
import { ErrorNotice } from "../ui/states";
import type { Chart } from "./chart";
import { ChartPicture } from "./chart-picture";
import { ChartTable } from "./chart-table";
import { saveText } from "./save-text";

async function saveChart(chart: Chart, extension: "svg" | "csv"): Promise<void> {
  // The writers are fetched by those who use them.
  const { chartCsv, chartSvg } = await import("./chart-files");
  const text = extension === "svg" ? chartSvg(chart) : chartCsv(chart);
  saveText(text, chart.title, extension);
}

interface Props {
  chart: Chart;
  /** Shown in place of a chart that has no labels. */
  empty?: string;
}

/** A titled chart, which can be read as a table and saved as SVG or CSV. */
export function ChartCard({ chart, empty = "Nothing to show yet." }: Props): ReactNode {
  const titleId = useId();
  const [asTable, setAsTable] = useState(false);
  const saving = useMutation({ mutationFn: (extension: "svg" | "csv") => saveChart(chart, extension) });
  const isEmpty = chart.labels.length === 0;

  return (
    <section aria-labelledby={titleId} className="card flex min-w-0 flex-col gap-3 p-4">
      <header className="flex items-start gap-1">
        <div className="min-w-0 flex-1 wrap-anywhere">
          <h2 id={titleId} className="font-semibold">
            {chart.title}
          </h2>
          {chart.note && <p className="text-sm text-muted">{chart.note}</p>}
        </div>
        {!isEmpty && (
          <>
            <IconButton
              icon={Table2}
              label={`Show ${chart.title} as a table`}
              aria-pressed={asTable}
              onClick={() => setAsTable(!asTable)}
            />
            {(["svg", "csv"] as const).map((extension) => (
              <Button
                key={extension}
                small
                variant="quiet"
                aria-label={`Download ${chart.title} as ${extension.toUpperCase()}`}
                onClick={() => saving.mutate(extension)}
              >
                <Download aria-hidden />
                {extension.toUpperCase()}
              </Button>
            ))}
          </>
        )}
      </header>
      <ErrorNotice error={saving.error} />
      {isEmpty && <p className="m-auto max-w-sm py-6 text-center text-sm text-muted">{empty}</p>}
      {!isEmpty && !asTable && <ChartPicture chart={chart} />}
      {!isEmpty && <ChartTable chart={chart} onScreen={asTable} />}
    </section>
  );
}
