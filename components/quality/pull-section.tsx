import Link from "next/link";
import type { ReactNode } from "react";
import type { Closeness, Pull } from "@/lib/pipeline/quality/draft-pull";
import type { FieldPull, QualityReport } from "@/lib/pipeline/quality/report";
import { Section } from "../shell/section";
import { Notice } from "../ui/notice";
import { Figure, FigureRow, FigureTable, percent } from "./figure-table";

const COLUMNS = ["Assisted", "Blind", "Difference in points", "95% interval", "−100 to +100"];

function points(difference: number): string {
  return Math.round(100 * difference)
    .toLocaleString("en", { signDisplay: "exceptZero" })
    .replace("-", "−");
}

/** The figures beside it say the same, so it is hidden from screen readers. */
function IntervalPlot({ difference, interval }: Pull): ReactNode {
  if (difference === null) return null;
  const x = (value: number): number => 100 + 96 * value;
  const isClear = interval !== null && (interval[0] > 0 || interval[1] < 0);
  return (
    <svg aria-hidden viewBox="0 0 200 12" className="inline h-3 w-50">
      <path d="M4 6H196M100 0V12" className="stroke-edge" />
      <g className={isClear ? "text-accent" : "text-muted"} stroke="currentColor">
        {interval && <path d={`M${x(interval[0])} 6H${x(interval[1])}`} strokeWidth={2} />}
        <circle cx={x(difference)} cy={6} r={3.5} className={isClear ? "fill-current" : "fill-card"} />
      </g>
    </svg>
  );
}

function ClosenessFigure({ mean, answers }: Closeness): ReactNode {
  return (
    <Figure value={mean === null ? null : percent(mean)} basis={`n = ${answers.toLocaleString("en")}`} />
  );
}

function PullRow({ heading, pull }: { heading: string; pull: Pull }): ReactNode {
  return (
    <FigureRow heading={heading}>
      <ClosenessFigure {...pull.assisted} />
      <ClosenessFigure {...pull.blind} />
      <Figure value={pull.difference === null ? null : points(pull.difference)} />
      <Figure value={pull.interval?.map(points).join(" to ") ?? null} />
      <td className="w-54">
        <IntervalPlot {...pull} />
      </td>
    </FigureRow>
  );
}

function PullTables({ pull, labels }: QualityReport): ReactNode {
  const rows = (measure: FieldPull["measure"]): ReactNode[] =>
    pull.fields
      .filter((field) => field.measure === measure && field.assisted.answers + field.blind.answers > 0)
      .map((field) => <PullRow key={field.key} heading={labels[field.key] ?? field.key} pull={field} />);
  return (
    <>
      <FigureTable label="Labels that match the draft" columns={["Same as the draft", ...COLUMNS]}>
        <PullRow heading="Keeping the chain" pull={pull.keeping} />
        {rows("match")}
      </FigureTable>
      <FigureTable label="Word overlap with the draft" columns={["Word overlap with it", ...COLUMNS]}>
        {rows("word_overlap")}
      </FigureTable>
      <p className="max-w-3xl text-xs text-muted">
        n counts answers, and a field left empty scores zero. Intervals are bootstrapped over clips, and need{" "}
        {pull.fewestClips} clips of each kind. A filled dot marks one that excludes zero. Word overlap
        measures wording and not meaning, so expect a wide gap there.
      </p>
    </>
  );
}

export function PullSection({ projectId, report }: { projectId: string; report: QualityReport }): ReactNode {
  const { assisted, blind } = report.pull.keeping;
  return (
    <Section
      title="Does the draft sway people?"
      intro="Blind people are shown only whose chain it is, and when. Where assisted people match the draft much more often, seeing it changes their answers, for better or worse."
    >
      {assisted.answers > 0 && blind.answers > 0 ? (
        <PullTables {...report} />
      ) : (
        <Notice>
          No {blind.answers === 0 ? "blind" : "assisted"} work on drafted chains has been handed in, so there
          is nothing to compare. The share of blind work is set under{" "}
          <Link className="link" href={`/projects/${projectId}/assignments`}>
            Assignments
          </Link>
          .
        </Notice>
      )}
    </Section>
  );
}
