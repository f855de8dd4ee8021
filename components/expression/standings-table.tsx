import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import type { Leaderboard, Standing } from "@/lib/protocols/expression/leaderboard";
import { type Figure, type Measure, MEASURES, rangeText, tenths } from "@/lib/protocols/expression/measures";
import { FigureRow, FigureTable } from "../agreement/figure-table";
import { saveText } from "../charts/save-text";
import { Button } from "../ui/button";
import { ErrorNotice } from "../ui/states";

const DOWNLOADS = [
  { writer: "tableCsv", label: "Table as CSV", title: "Leaderboard" },
  { writer: "everyFigureCsv", label: "Every figure as CSV", title: "Figures" },
] as const;

function whyUndefined(key: Measure, { overall }: Standing): string {
  if (overall.emotion.n === 0) return "not rated";
  if (key === "paired") return "no whole pair";
  if (overall.emotion.value === 0) return "no match";
  return key === "full_10d" ? "no sound" : "no channel counts";
}

/** On a track from 0 to 100. */
function IntervalMark({ value, interval }: { value: number; interval: Figure["interval"] }): ReactNode {
  const [low, high] = interval ?? [value, value];
  return (
    <span aria-hidden className="relative mx-1 mt-1 block h-2">
      <span className="absolute inset-x-0 top-1/2 h-px -translate-y-1/2 bg-line" />
      <span
        className="absolute top-0.5 h-1 rounded-full bg-accent/40"
        style={{ left: `${low}%`, right: `${100 - high}%` }}
      />
      <span
        className="absolute size-2 -translate-x-1/2 rounded-full bg-accent"
        style={{ left: `${value}%` }}
      />
    </span>
  );
}

interface CellProps {
  board: Leaderboard;
  standing: Standing;
  measure: (typeof MEASURES)[number];
}

function MeasureCell({ board, standing, measure: { key, unit } }: CellProps): ReactNode {
  const figure = standing.overall[key];
  const { value, interval, n } = figure;
  if (value === null) return <td className="text-xs text-muted">– {whyUndefined(key, standing)}</td>;
  const isBest = board.standings.every(({ overall }) => (overall[key].value ?? 0) <= value);
  return (
    <td title={counted(n, unit)} className="w-[15%] min-w-32 whitespace-nowrap tabular-nums">
      <span className={clsx(isBest && "font-bold")}>{tenths(value)}</span>{" "}
      {interval && <span className="text-xs text-muted">[{rangeText(figure)}]</span>}
      <IntervalMark value={value} interval={interval} />
    </td>
  );
}

function GeneratorName({ standing, rank }: { standing: Standing; rank: number }): ReactNode {
  const { generator, videos, overall } = standing;
  const rated = overall.emotion.n;
  return (
    <div className="flex min-w-44 gap-3">
      <span className="w-4 shrink-0 text-right text-muted tabular-nums">{rated > 0 && rank}</span>
      <div>
        <bdi className="user-text">{generator}</bdi>
        <p className={clsx("text-xs font-normal", rated < videos ? "text-warn" : "text-muted")}>
          {rated < videos && `${rated.toLocaleString("en")} of `}
          {counted(videos, "video")} rated
        </p>
      </div>
    </div>
  );
}

export function StandingsTable({ board }: { board: Leaderboard }): ReactNode {
  const saving = useMutation({
    async mutationFn({ writer, title }: (typeof DOWNLOADS)[number]) {
      const writers = await import("./leaderboard-csv");
      saveText(writers[writer](board), `${title} ${board.source.name}`, "csv");
    },
  });
  return (
    <div className="flex flex-col gap-2">
      <FigureTable
        title="Generators"
        note="Percentages with 95% intervals, ranked by Emotion. The best of each column is bold."
        columns={["Generator", ...MEASURES.map(({ name }) => name)]}
      >
        {board.standings.map((standing, index) => (
          <FigureRow key={standing.generator} name={<GeneratorName standing={standing} rank={index + 1} />}>
            {MEASURES.map((measure) => (
              <MeasureCell key={measure.key} board={board} standing={standing} measure={measure} />
            ))}
          </FigureRow>
        ))}
      </FigureTable>
      <div className="flex flex-wrap items-start gap-x-1 gap-y-2">
        <p className="min-w-64 flex-1 pr-4 text-xs text-muted">
          {MEASURES.map(({ key, name, about }) => (
            <span key={key}>
              <b className="font-semibold">{name}.</b> {about}.{" "}
            </span>
          ))}
        </p>
        {DOWNLOADS.map((download) => (
          <Button key={download.writer} small onClick={() => saving.mutate(download)}>
            <Download aria-hidden />
            {download.label}
          </Button>
        ))}
      </div>
      <ErrorNotice error={saving.error} />
    </div>
  );
}
