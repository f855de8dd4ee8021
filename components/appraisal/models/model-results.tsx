"use client";

import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { RepliesReport } from "@/lib/protocols/appraisal/inquiries/kinds";
import { TASK_NAMES, TASKS } from "@/lib/protocols/appraisal/scoring/tasks";
import { sum } from "@/lib/stats/statistic";
import { ModelLabelledNotice } from "@/components/study/model-labelled-notice";
import { useStudyReport } from "@/components/study/use-report";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { SensitivityResults } from "./sensitivity-results";
import { StepResults } from "./step-results";
import { SubjectivityResults } from "./subjectivity-results";

function describePrompts({ templated }: RepliesReport): string {
  const theirs = "the templates of the project's baseline_prompt.toml";
  if (templated.length === TASKS.length) return `Models are asked with ${theirs}.`;
  if (templated.length === 0)
    return "Models are asked with Undertone's prompts, so figures are not comparable with the paper's.";
  return `Models are asked with Undertone's prompts, and with ${theirs} for: ${templated.map((task) => TASK_NAMES[task]).join(", ")}.`;
}

function Unreadable({ inquiries }: Pick<RepliesReport, "inquiries">): ReactNode {
  const total = (key: "unread" | "replies"): string =>
    sum(inquiries.map((inquiry) => inquiry[key])).toLocaleString("en");
  const affected = inquiries.filter(({ unread }) => unread > 0);
  if (affected.length === 0) return null;
  return (
    <Notice tone="warn">
      <details>
        <summary>
          {total("unread")} of {total("replies")} replies cannot be read, and count as missing.
        </summary>
        {affected.map(({ id, model, title, unread, replies, examples }) => (
          <div key={id} className="mt-2">
            <p className="font-medium">
              <bdi>{model}</bdi> · {title} ({unread.toLocaleString("en")} of {replies.toLocaleString("en")})
            </p>
            <ul aria-label="Examples">
              {examples.map((example) => (
                <li key={example} className="user-text">
                  {example === "" ? "(empty)" : <q>{example}</q>}
                </li>
              ))}
            </ul>
          </div>
        ))}
      </details>
    </Notice>
  );
}

function Studies({ projectId, report }: { projectId: string; report: RepliesReport }): ReactNode {
  const has = (...kinds: string[]): boolean =>
    report.inquiries.some(({ kind, replies }) => replies > 0 && kinds.includes(kind));
  return (
    <>
      {report.inquiries.length > 0 && <ModelLabelledNotice {...report.modelLabelled} noun="record" />}
      <Unreadable inquiries={report.inquiries} />
      {has("steps", "context") && <StepResults projectId={projectId} />}
      {has("sensitivity") && <SensitivityResults projectId={projectId} />}
      {has("subjectivity") && <SubjectivityResults projectId={projectId} />}
      <p className="text-sm text-muted">{describePrompts(report)}</p>
    </>
  );
}

export function ModelResults({ project }: { project: ProjectView }): ReactNode {
  return (
    <Loaded query={useStudyReport<RepliesReport>(project.id, "replies")}>
      {(report) => <Studies projectId={project.id} report={report} />}
    </Loaded>
  );
}
