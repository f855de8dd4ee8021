import { type ReactNode, useState } from "react";
import { counted } from "@/lib/formats/count";
import { titleOf } from "@/lib/protocols/appraisal/form";
import type { Spreads, Subjectivity } from "@/lib/protocols/appraisal/inquiries/subjectivity";
import { FigureRow, FigureTable } from "@/components/agreement/figure-table";
import { Choice } from "@/components/leaderboard/choice";
import { useStudyReport } from "@/components/study/use-report";
import { Loaded } from "@/components/ui/states";
import { Count, decimal, Score } from "./figures";

const VARIANCES = "Variance: model / observers";

function samplingOf({ samples, temperature }: Subjectivity): string {
  return `${samples} samples at temperature ${temperature}`;
}

function Variances({ of }: { of: Omit<Spreads, "distance"> }): ReactNode {
  return (
    <td className="whitespace-nowrap tabular-nums">
      {decimal(of.modelVariance, 2)} / {decimal(of.observersVariance, 2)}
    </td>
  );
}

function ByRating({ report }: { report: readonly Subjectivity[] }): ReactNode {
  const [id, setId] = useState<string>();
  const chosen = report.find((each) => each.id === id) ?? report[0];
  const models = report.map((each) => ({ key: each.id, name: `${each.model}, ${samplingOf(each)}` }));
  if (!chosen) return null;
  return (
    <details>
      <summary className="text-sm font-medium">Subjectivity by rating</summary>
      <div className="my-3">
        <Choice label="Model" value={chosen.id} options={models} onChange={setId} />
      </div>
      <FigureTable
        title="Spreads"
        note="Means over narratives."
        columns={["Rating", "Wasserstein", VARIANCES]}
      >
        {chosen.ratings.map((spreads) => (
          <FigureRow key={spreads.rating} name={titleOf(spreads.rating.replace(".", ": "))}>
            <td className="tabular-nums">{decimal(spreads.distance)}</td>
            <Variances of={spreads} />
          </FigureRow>
        ))}
      </FigureTable>
    </details>
  );
}

function Row({ of }: { of: Subjectivity }): ReactNode {
  const name = (
    <>
      <bdi className="user-text">{of.model}</bdi>
      <span className="block text-xs font-normal text-muted">{samplingOf(of)}</span>
    </>
  );
  return (
    <FigureRow name={name}>
      <Count count={of.narratives} />
      <Count count={of.unread} of={of.replies} />
      <Score estimate={of.distance} />
      <Variances of={of} />
      <Score estimate={of.spearman}>
        {of.ranked < of.narratives && (
          <span className="block text-xs text-muted">defined on {counted(of.ranked, "narrative")}</span>
        )}
      </Score>
    </FigureRow>
  );
}

export function SubjectivityResults({ projectId }: { projectId: string }): ReactNode {
  return (
    <Loaded query={useStudyReport<Subjectivity[]>(projectId, "subjectivity")}>
      {(report) => (
        <>
          <FigureTable
            title="Subjectivity"
            note="How far sampled ratings are from the observers' (0 is the same), and whether the same ones spread most."
            columns={["Model", "Narratives", "Unreadable", "Wasserstein", VARIANCES, "Spearman of spreads"]}
          >
            {report.map((each) => (
              <Row key={each.id} of={each} />
            ))}
          </FigureTable>
          <ByRating report={report} />
        </>
      )}
    </Loaded>
  );
}
