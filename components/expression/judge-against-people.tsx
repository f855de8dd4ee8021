"use client";

import { Scale } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { FieldAgreement, JudgeAgreement } from "@/lib/protocols/expression/judge-agreement";
import { FigureWithBar } from "../agreement/figure";
import { FigureRow, FigureTable } from "../agreement/figure-table";
import { Choice } from "../leaderboard/choice";
import { ModelLabelledNotice } from "../study/model-labelled-notice";
import { useStudyReport } from "../study/use-report";
import { ButtonLink } from "../ui/button";
import { EmptyState, Loaded } from "../ui/states";
import { useChoice } from "./use-choice";

function FieldRow({ field: { label, n, accuracy, kappa } }: { field: FieldAgreement }): ReactNode {
  return (
    <FigureRow name={label}>
      <td className="tabular-nums">{n.toLocaleString("en")}</td>
      {n === 0 ? (
        <td colSpan={2} className="text-muted">
          Not answered by both
        </td>
      ) : (
        [accuracy, kappa].map((estimate, column) => (
          <td key={column}>
            <FigureWithBar estimate={estimate} />
          </td>
        ))
      )}
    </FigureRow>
  );
}

function Agreement({ report }: { report: JudgeAgreement }): ReactNode {
  if (report.videos === 0) {
    const text = "This compares a model judge with people, on the videos that both have rated.";
    return (
      <div className="card">
        <EmptyState
          icon={Scale}
          title={report.judge ? "No video has both ratings yet" : "No judge yet"}
          text={text}
        />
      </div>
    );
  }
  return (
    <>
      <ModelLabelledNotice count={report.modelLabelled} of={report.ratings} noun="rating" />
      <FigureTable
        title="The judge against people"
        note={`On ${counted(report.videos, "video")}, against each person who rated them. With 95% intervals.`}
        columns={["Field", "Ratings", "Accuracy", "Cohen’s κ"]}
      >
        {report.fields.map((field) => (
          <FieldRow key={field.key} field={field} />
        ))}
      </FigureTable>
    </>
  );
}

interface Props {
  project: ProjectView;
  /** For a page that says by itself that there is no judge. */
  onlyWithJudge?: boolean;
}

export function JudgeAgainstPeople({ project, onlyWithJudge = false }: Props): ReactNode {
  const [judge, choose] = useChoice("judge");
  const query = useStudyReport<JudgeAgreement>(project.id, "judge-agreement", { judge });
  return (
    <Loaded query={query}>
      {(report) => (
        <>
          {report.judge !== null && (
            <div className="flex flex-wrap items-center justify-between gap-2">
              <Choice label="Judge" value={report.judge} options={report.judges} onChange={choose} />
              <ButtonLink href={`/projects/${project.id}/results?source=${encodeURIComponent(report.judge)}`}>
                This judge’s leaderboard
              </ButtonLink>
            </div>
          )}
          {(report.judge !== null || !onlyWithJudge) && <Agreement report={report} />}
        </>
      )}
    </Loaded>
  );
}

export function JudgeResults({ project }: Pick<Props, "project">): ReactNode {
  return <JudgeAgainstPeople project={project} onlyWithJudge />;
}
