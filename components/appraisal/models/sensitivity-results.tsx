import { type ReactNode, useState } from "react";
import { titleOf } from "@/lib/protocols/appraisal/form";
import type { Correlations, Sensitivity } from "@/lib/protocols/appraisal/inquiries/sensitivity";
import { DIMENSIONS } from "@/lib/protocols/appraisal/vocabulary";
import { FigureRow, FigureTable } from "@/components/agreement/figure-table";
import { Choice, optionsOf } from "@/components/leaderboard/choice";
import { useStudyReport } from "@/components/study/use-report";
import { Loaded } from "@/components/ui/states";
import { Count, decimal } from "./figures";

const SWAPS = DIMENSIONS.map((key) => ({ key, name: titleOf(key) }));

function Both({ pearson, spearman }: Correlations): ReactNode {
  return (
    <td className="whitespace-nowrap tabular-nums">
      {decimal(pearson, 2)} / {decimal(spearman, 2)}
    </td>
  );
}

function Shifts({ report }: { report: readonly Sensitivity[] }): ReactNode {
  const [dimension, setDimension] = useState<string>(DIMENSIONS[0]);
  const [id, setId] = useState<string>();
  const chosen = report.find((each) => each.id === id) ?? report[0];
  const models = optionsOf(report.map((each) => ({ id: each.id, name: each.model })));
  if (!chosen) return null;
  return (
    <details>
      <summary className="text-sm font-medium">Sensitivity by rating and emotion</summary>
      <div className="my-3 flex flex-wrap gap-x-6 gap-y-2">
        <Choice label="Model" value={chosen.id} options={models} onChange={setId} />
        <Choice label="Reasoning swapped" value={dimension} options={SWAPS} onChange={setDimension} />
      </div>
      <FigureTable
        title="Shifts"
        note="A dash: one side's shift is the same on every narrative."
        columns={["Answer", "Narratives", "Pearson r", "Spearman ρ"]}
      >
        {chosen.shifts
          .filter((shift) => shift.dimension === dimension)
          .map(({ field, group, label, narratives, pearson, spearman }) => (
            <FigureRow key={group ?? field} name={label}>
              <Count count={narratives} />
              <td className="tabular-nums">{decimal(pearson, 2)}</td>
              <td className="tabular-nums">{decimal(spearman, 2)}</td>
            </FigureRow>
          ))}
      </FigureTable>
    </details>
  );
}

export function SensitivityResults({ projectId }: { projectId: string }): ReactNode {
  return (
    <Loaded query={useStudyReport<Sensitivity[]>(projectId, "sensitivity")}>
      {(report) => (
        <>
          <FigureTable
            title="Sensitivity"
            note="Given an observer's reasoning, does the model move as observers do? Mean Pearson r and Spearman ρ; 1 is the same."
            columns={["Model", "Narratives", "Unreadable", "Ratings r / ρ", "Levels r / ρ", "Emotions r / ρ"]}
          >
            {report.map(({ id, model, narratives, unread, replies, means }) => (
              <FigureRow key={id} name={<bdi className="user-text">{model}</bdi>}>
                <Count count={narratives} />
                <Count count={unread} of={replies} />
                <Both {...means.ratings} />
                <Both {...means.levels} />
                <Both {...means.emotions} />
              </FigureRow>
            ))}
          </FigureTable>
          <Shifts report={report} />
        </>
      )}
    </Loaded>
  );
}
