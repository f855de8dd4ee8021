"use client";

import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { RepliesReport } from "@/lib/protocols/appraisal/inquiries/kinds";
import { TASK_NAMES, TASKS } from "@/lib/protocols/appraisal/scoring/tasks";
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

function Unreadable({ of }: { of: RepliesReport["inquiries"][number] }): ReactNode {
  const { model, title, unread, replies, examples } = of;
  return (
    <Notice tone="warn">
      <details>
        <summary>
          <bdi>{model}</bdi> · {title}: {unread.toLocaleString("en")} of {replies.toLocaleString("en")}{" "}
          replies cannot be read, and count as missing.
        </summary>
        <ul aria-label="Examples">
          {examples.map((example) => (
            <li key={example} className="user-text mt-1">
              {example === "" ? "(empty)" : <q>{example}</q>}
            </li>
          ))}
        </ul>
      </details>
    </Notice>
  );
}

function Studies({ projectId, report }: { projectId: string; report: RepliesReport }): ReactNode {
  const has = (...kinds: string[]): boolean =>
    report.inquiries.some(({ kind, replies }) => replies > 0 && kinds.includes(kind));
  return (
    <>
      {report.inquiries.map((inquiry) => inquiry.unread > 0 && <Unreadable key={inquiry.id} of={inquiry} />)}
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
