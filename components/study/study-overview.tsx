"use client";

import { useQuery } from "@tanstack/react-query";
import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { capitalized, counted } from "@/lib/formats/count";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { StudyOverview } from "@/lib/pipeline/study/overview";
import { protocolById } from "@/lib/protocols/registry";
import { NextStepBanner } from "../project/next-step-banner";
import { Button, ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { ProgressBar } from "../ui/progress-bar";
import { Loaded } from "../ui/states";
import { GapList } from "./gap-list";
import { nextStudyStep } from "./next-study-step";
import { OpenDialog } from "./open-dialog";

const BUSY_POLL_MS = 1000;
const IDLE_POLL_MS = 10_000;

interface CountProps {
  name: string;
  done: number;
  total: number;
  unit: string;
  /** Lines below the bar. One whose count is zero is left out. */
  notes: [number, string][];
  children?: ReactNode;
}

function CountCard({ name, done, total, unit, notes, children }: CountProps): ReactNode {
  return (
    <li aria-label={name} className="card flex flex-col gap-3 p-4">
      <h2 className="text-xs font-semibold tracking-wide text-muted uppercase">{name}</h2>
      <p>
        <span className="block text-3xl font-semibold tracking-tight tabular-nums">
          {done.toLocaleString("en")}
        </span>
        <span className="text-sm text-muted">
          of {total.toLocaleString("en")} {unit}
        </span>
      </p>
      <ProgressBar label={name} done={done} total={total} />
      <ul className="min-h-10 flex-1 text-sm text-muted">
        {notes.map(([count, words]) => count > 0 && <li key={words}>{words}</li>)}
      </ul>
      {children}
    </li>
  );
}

interface Props {
  project: ProjectView;
  overview: StudyOverview;
}

function Counts({ project, overview, onOpen }: Props & { onOpen: () => void }): ReactNode {
  const { items, progress, places, peoplePerItem, withAuthor, raters, claimable } = overview;
  const { item, rater } = protocolById(project.protocol).nouns;
  const isLead = project.role === "lead";
  const open = progress.waiting + progress.begun + progress.complete;
  return (
    <ol className="grid gap-3 sm:grid-cols-3">
      <CountCard
        name={`${capitalized(item)}s`}
        done={open}
        total={items}
        unit={`open to ${rater}s`}
        notes={[
          [withAuthor, `${withAuthor.toLocaleString("en")} with their author's record`],
          [progress.converting, `${progress.converting.toLocaleString("en")} being converted`],
        ]}
      >
        {isLead && (
          <Button disabled={items === 0} onClick={onOpen}>
            {progress.unopened > 0 ? "Open…" : `${capitalized(rater)}s on each…`}
          </Button>
        )}
      </CountCard>
      <CountCard
        name="Records"
        done={places.filled}
        total={places.all}
        unit="asked for"
        notes={[
          [peoplePerItem, `${counted(peoplePerItem, rater)} on each ${item}`],
          [raters, `${counted(raters, rater)} so far`],
        ]}
      >
        {claimable > 0 && <ButtonLink href={`/projects/${project.id}/annotate`}>Add yours</ButtonLink>}
      </CountCard>
      <CountCard
        name="Complete"
        done={progress.complete}
        total={open}
        unit={`open ${item}s`}
        notes={[
          [progress.begun, `${progress.begun.toLocaleString("en")} begun`],
          [progress.waiting, `${progress.waiting.toLocaleString("en")} with no record yet`],
        ]}
      >
        {isLead && <ButtonLink href={`/projects/${project.id}/results`}>Results</ButtonLink>}
      </CountCard>
    </ol>
  );
}

function Standing({ project, overview }: Props): ReactNode {
  const [isOpening, setOpening] = useState(false);
  const isLead = project.role === "lead";
  const { action, otherwise, ...words } = nextStudyStep(overview, protocolById(project.protocol), isLead);
  const { failed } = overview.progress;
  const seeWhy = (
    <ButtonLink small href={`/projects/${project.id}/items?progress=failed`}>
      See why
    </ButtonLink>
  );
  return (
    <>
      <NextStepBanner {...words}>
        {otherwise && (
          <ButtonLink href={`/projects/${project.id}/${otherwise.page}`}>{otherwise.label}</ButtonLink>
        )}
        {action === "open" && (
          <Button variant="primary" onClick={() => setOpening(true)}>
            Open…
          </Button>
        )}
        {typeof action === "object" && (
          <ButtonLink variant="primary" href={`/projects/${project.id}/${action.page}`}>
            {action.label}
            <ArrowRight aria-hidden />
          </ButtonLink>
        )}
      </NextStepBanner>
      {isLead && failed > 0 && (
        <Notice tone="warn" actions={seeWhy}>
          {counted(failed, "video")} could not be made to play.
        </Notice>
      )}
      <Counts project={project} overview={overview} onOpen={() => setOpening(true)} />
      {isLead && <GapList projectId={project.id} />}
      {isOpening && <OpenDialog project={project} overview={overview} onClose={() => setOpening(false)} />}
    </>
  );
}

export function StudyOverviewScreen({ project }: { project: ProjectView }): ReactNode {
  const query = useQuery({
    queryKey: projectKey(project.id, "study"),
    queryFn: () => api<StudyOverview>("GET", `/projects/${project.id}/study`),
    refetchInterval: ({ state }) => (state.data?.progress.converting ? BUSY_POLL_MS : IDLE_POLL_MS),
  });
  return <Loaded query={query}>{(overview) => <Standing project={project} overview={overview} />}</Loaded>;
}
