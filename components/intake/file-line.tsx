import type { LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Step } from "@/lib/client/intake/steps";
import { counted } from "@/lib/formats/count";
import { describeProblem, type Problem } from "@/lib/formats/problem";
import { Badge } from "../ui/badge";
import { ProgressBar } from "../ui/progress-bar";

const MOST_PROBLEMS_SHOWN = 20;

export function ProblemList({ problems }: { problems: readonly Problem[] }): ReactNode {
  if (problems.length === 0) return null;
  const line = (problem: Problem, index: number): ReactNode => (
    <li key={index} className={problem.severity === "error" ? "text-bad" : "text-warn"}>
      {describeProblem(problem)}
    </li>
  );
  const rest = problems.slice(MOST_PROBLEMS_SHOWN);
  return (
    <div className="user-text text-xs">
      <ul>{problems.slice(0, MOST_PROBLEMS_SHOWN).map(line)}</ul>
      {rest.length > 0 && <MoreProblems problems={rest} />}
    </div>
  );
}

/** Drawn only once it is opened, since a manifest may have a fault in every row. */
function MoreProblems({ problems }: { problems: readonly Problem[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="py-1 text-muted">And {problems.length.toLocaleString("en")} more</summary>
      {isOpen && problems.map(describeProblem).join("\n")}
    </details>
  );
}

function Progress({ step, path, noun }: { step: Step; path: string; noun?: string }): ReactNode {
  if (step.state === "failed") return <Badge tone="bad">Not imported</Badge>;
  if (step.state === "sending") {
    const percent = Math.floor(step.share * 100);
    return (
      <span className="flex w-44 shrink-0 items-center gap-2 text-xs text-muted tabular-nums">
        <ProgressBar label={path} done={percent} total={100} />
        <span className="w-14 shrink-0 text-right">{percent < 100 ? `${percent}%` : "Storing"}</span>
      </span>
    );
  }
  const { added, unchanged } = step.report;
  if (added > 0) return <Badge tone="good">{noun ? `${counted(added, noun)} added` : "Added"}</Badge>;
  return unchanged > 0 ? <Badge>Already here</Badge> : <Badge tone="warn">Nothing added</Badge>;
}

interface Props {
  icon: LucideIcon;
  path: string;
  /** In bold, before the path. */
  title?: string;
  facts?: readonly (string | false | undefined)[];
  /** What the file holds several of. */
  noun?: string;
  /** What the preview found. The server's own findings take their place. */
  problems?: readonly Problem[];
  refusal?: string;
  /** Shown until there is a step. */
  standing?: ReactNode;
  step?: Step;
  children?: ReactNode;
}

/** One file: what it is, how it stands, and what is wrong with it. */
export function FileLine({
  icon: Icon,
  path,
  title,
  facts = [],
  noun,
  problems = [],
  refusal,
  standing,
  step,
  children,
}: Props): ReactNode {
  const failure = step?.state === "failed" ? step.failure : refusal;
  const found = step?.state === "done" ? step.report.problems : problems;
  const shown: Problem[] = failure
    ? [{ severity: "error", message: failure }]
    : found.map(({ file, ...problem }) => problem);
  return (
    <div className="flex gap-2">
      <Icon aria-hidden className="mt-1 size-4 shrink-0 text-muted" />
      <div className="flex min-w-0 flex-1 flex-col gap-1">
        <div className="flex min-h-6 items-center gap-2">
          <p className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2 leading-6">
            {title && <span className="user-text font-medium">{title}</span>}
            <span className="user-text">{path}</span>
            <span className="user-text text-xs text-muted">{facts.filter(Boolean).join(" · ")}</span>
          </p>
          {step && <Progress step={step} path={path} noun={noun} />}
          {!step && (refusal ? <Badge tone="bad">Left out</Badge> : standing)}
        </div>
        <ProblemList problems={shown} />
        {children}
      </div>
    </div>
  );
}
