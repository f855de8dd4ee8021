"use client";

import clsx from "clsx";
import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useOverview } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { Overview } from "@/lib/pipeline/overview/overview";
import type { ProjectView } from "@/lib/pipeline/projects";
import { isUnderWay } from "../runs/run-progress";
import { ScreeningLink, ScreeningProgress } from "../screening/screening-status";
import { Button, ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { ProgressBar } from "../ui/progress-bar";
import { Loaded } from "../ui/states";
import { DownloadLink } from "./download-link";
import { DraftDialog, type DraftScope } from "./draft-dialog";
import { DraftingProgress } from "./drafting-progress";
import { nextStep, type StepName } from "./next-step";
import { NextStepBanner } from "./next-step-banner";
import { type StageCount, stageCounts } from "./project-overview-counts";

function scopesOf({ stages, drafting }: Overview): DraftScope[] {
  const scopes: (DraftScope | false)[] = [
    stages.undrafted > 0 && {
      which: "undrafted",
      label: `The ${counted(stages.undrafted, "clip")} without drafts`,
    },
    (drafting?.failed ?? 0) > 0 && { which: "failed", label: "Those that failed" },
    {
      which: "all",
      label: `All ${stages.undrafted + stages.queued} that nobody has begun, replacing drafts`,
    },
  ];
  return scopes.filter((scope) => scope !== false);
}

interface ActionProps {
  step: StepName;
  project: ProjectView;
  overview: Overview;
  primary?: boolean;
  onDraft: () => void;
}

function StepAction({
  step,
  project,
  overview: { stages, drafting, qa },
  primary,
  onDraft,
}: ActionProps): ReactNode {
  const variant = primary ? "primary" : "plain";
  if (project.role !== "lead" && !["annotate", "validate", "work"].includes(step)) return null;
  if (step === "export") {
    if (qa.approved === 0) return <p className="text-sm text-muted">Empty until a pair is approved.</p>;
    return <DownloadLink projectId={project.id} primary={primary} />;
  }
  if (step === "draft") {
    return (
      <Button
        variant={variant}
        disabled={isUnderWay(drafting) || stages.undrafted + stages.queued === 0}
        onClick={onDraft}
      >
        Draft…
      </Button>
    );
  }
  return (
    <ButtonLink variant={variant} href={`/projects/${project.id}/${step}`}>
      {
        { import: "Import", annotate: "Annotate", review: "Review", validate: "Validate", work: "My work" }[
          step
        ]
      }
      {primary && <ArrowRight aria-hidden />}
    </ButtonLink>
  );
}

function StageCard({
  stage,
  number,
  isNext,
  children,
}: {
  stage: StageCount;
  number: number;
  isNext: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <li aria-label={stage.name} className={clsx("card flex flex-col gap-3 p-4", isNext && "border-accent")}>
      <h2 className="text-xs font-semibold tracking-wide text-muted uppercase">
        {number} · {stage.name}
      </h2>
      <p>
        <span className="block text-3xl font-semibold tracking-tight tabular-nums">
          {stage.count.toLocaleString("en")}
        </span>
        <span className="text-sm text-muted">
          {stage.count === 1 ? stage.noun : `${stage.noun}s`} {stage.state}
        </span>
      </p>
      <ProgressBar label={stage.name} done={stage.done} total={stage.total} />
      <ul className="flex-1 text-sm text-muted sm:min-h-10">
        {stage.others
          .filter(([count]) => count > 0)
          .map(([count, words]) => (
            <li key={words}>
              {counted(count, stage.step === "validate" ? "pair" : "clip")} {words}
            </li>
          ))}
      </ul>
      {children}
    </li>
  );
}

interface Props {
  project: ProjectView;
  isAdmin: boolean;
}

function Stages({ project, isAdmin, overview }: Props & { overview: Overview }): ReactNode {
  const [drafting, setDrafting] = useState(false);
  const isLead = project.role === "lead";
  const next = nextStep(overview, isLead);
  const { stages } = overview;
  const action = { project, overview, onDraft: () => setDrafting(true) };
  const seeClips = (query: string): ReactNode => (
    <ButtonLink small href={`/projects/${project.id}/clips${query}`}>
      See why
    </ButtonLink>
  );

  return (
    <>
      <NextStepBanner title={next.title} text={next.text}>
        {next.step && <StepAction {...action} step={next.step} primary />}
      </NextStepBanner>
      {isLead && <ScreeningProgress projectId={project.id} />}
      <DraftingProgress
        projectId={project.id}
        run={overview.drafting}
        matters={stages.undrafted + stages.queued > 0}
        failures={seeClips("?only=failures")}
      />
      {isLead && stages.failed > 0 && (
        <Notice tone="warn" actions={seeClips("?stage=failed")}>
          {counted(stages.failed, "video")} could not be made to play.
        </Notice>
      )}
      <ol className="grid gap-3 sm:grid-cols-2 lg:grid-cols-5">
        {stageCounts(overview).map((stage, index) => (
          <StageCard key={stage.step} stage={stage} number={index + 1} isNext={stage.step === next.step}>
            {isLead && stage.step === "import" && overview.items > 0 && (
              <ScreeningLink projectId={project.id} />
            )}
            <StepAction {...action} step={stage.step} />
          </StageCard>
        ))}
      </ol>
      {drafting && (
        <DraftDialog
          projectId={project.id}
          isAdmin={isAdmin}
          scopes={scopesOf(overview)}
          undrafted={stages.undrafted}
          onClose={() => setDrafting(false)}
        />
      )}
    </>
  );
}

export function ProjectOverview(props: Props): ReactNode {
  return (
    <Loaded query={useOverview(props.project.id)}>
      {(overview) => <Stages {...props} overview={overview} />}
    </Loaded>
  );
}
