"use client";

import { Film, ListChecks } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ScreeningStatus, View } from "@/lib/pipeline/screening/grid";
import { FilterLinks } from "../clips/filter-links";
import { isUnderWay, RunProgress } from "../runs/run-progress";
import { Button, ButtonLink } from "../ui/button";
import { EmptyState, ErrorNotice, Loaded, Loading } from "../ui/states";
import { CardGrid } from "./card-grid";
import { ScreenDialog } from "./screen-dialog";
import { useScreening } from "./screening-status";
import { useCards } from "./use-cards";

const VIEWS: Readonly<Record<View, { name: string; whenEmpty: string }>> = {
  all: { name: "All", whenEmpty: "No clip plays yet." },
  to_check: { name: "To check", whenEmpty: "Clips that the model screens out wait here for your word." },
  out: { name: "Screened out", whenEmpty: "No clip is screened out." },
  kept: { name: "Kept", whenEmpty: "No clip has been screened and kept." },
  unscreened: { name: "Not screened", whenEmpty: "Every clip has been screened." },
};

interface Props {
  projectId: string;
  isAdmin: boolean;
  view: View;
}

function ViewOfCards({ projectId, view, status }: Props & { status: ScreeningStatus }): ReactNode {
  const cards = useCards(projectId, view, status.run);
  const { list } = cards;
  return (
    <>
      <ErrorNotice error={list.error} onRetry={list.refetch} />
      {list.isPending && <Loading />}
      {cards.cards.length > 0 && <CardGrid {...cards} facets={status.facets} />}
      {list.data && cards.cards.length === 0 && (
        <div className="card">
          <EmptyState icon={ListChecks} title="No clips here" text={VIEWS[view].whenEmpty} />
        </div>
      )}
    </>
  );
}

function Screening(props: Props & { status: ScreeningStatus }): ReactNode {
  const { projectId, isAdmin, view } = props;
  const { run, counts } = props.status;
  const [starting, setStarting] = useState(false);
  if (counts.all === 0) {
    return (
      <div className="card">
        <EmptyState icon={Film} title="No clips to screen" text="Clips are listed here once they play.">
          <ButtonLink variant="primary" href={`/projects/${projectId}/import`}>
            Import
          </ButtonLink>
        </EmptyState>
      </div>
    );
  }
  const links = (Object.keys(VIEWS) as View[]).map((each) => ({
    name: VIEWS[each].name,
    count: counts[each],
    href: `?view=${each}`,
    isCurrent: each === view,
  }));
  return (
    <>
      <RunProgress run={run} />
      <div className="flex flex-wrap items-center justify-between gap-2">
        <FilterLinks label="View" links={links} />
        <Button
          variant={counts.unscreened > 0 ? "primary" : "plain"}
          disabled={isUnderWay(run)}
          onClick={() => setStarting(true)}
        >
          Screen with a model…
        </Button>
      </div>
      <ViewOfCards key={view} {...props} />
      {starting && (
        <ScreenDialog projectId={projectId} isAdmin={isAdmin} onClose={() => setStarting(false)} />
      )}
    </>
  );
}

export function ScreeningScreen(props: Props): ReactNode {
  return (
    <Loaded query={useScreening(props.projectId)}>
      {(status) => <Screening {...props} status={status} />}
    </Loaded>
  );
}
