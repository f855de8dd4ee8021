"use client";

import { CircleCheck, Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { DecidableState, PairCounts } from "@/lib/pipeline/qa/validation";
import { DownloadLink } from "../project/download-link";
import { TopBar } from "../shell/top-bar";
import { Button, ButtonLink, keepFocus } from "../ui/button";
import { useShortcuts } from "../ui/shortcuts";
import { EmptyState, ErrorNotice, Loaded } from "../ui/states";
import { LeftForOthers } from "./left-for-others";
import { useValidation, type Validation } from "./use-validation";
import { ValidationDesk } from "./validation-desk";

const STATE_NAMES: [DecidableState, string][] = [
  ["pending", "Pending"],
  ["approved", "Approved"],
  ["rejected", "Rejected"],
];

interface NoPairsProps {
  project: ProjectView;
  validation: Validation;
  counts: PairCounts;
}

function NoPairs({ project, validation, counts }: NoPairsProps): ReactNode {
  useShortcuts([{ keys: ["mod+z"], shown: "Ctrl Z", does: "Undo the last decision", run: validation.undo }]);
  const back = <ButtonLink href={`/projects/${project.id}`}>Back to the project</ButtonLink>;
  if (counts.pending + counts.approved + counts.rejected === 0) {
    return (
      <EmptyState
        icon={Inbox}
        title="No QA pairs yet"
        text="Pairs are made from a clip's chains as soon as they are verified."
      >
        <ButtonLink variant="primary" href={`/projects/${project.id}/annotate`}>
          Annotate
        </ButtonLink>
        {back}
      </EmptyState>
    );
  }
  if (validation.state !== "pending") {
    return (
      <EmptyState
        icon={Inbox}
        title={`No ${validation.state} pairs`}
        text="Choose another list at the top."
      />
    );
  }
  if (counts.pending > 0)
    return (
      <LeftForOthers
        project={project}
        pending={counts.pending}
        onAllowed={() => validation.show("pending")}
      />
    );
  return (
    <EmptyState
      icon={CircleCheck}
      title="Every pair is validated"
      text={`${counted(counts.approved, "pair")} approved, ${counts.rejected} rejected.`}
    >
      {project.role === "lead" && counts.approved > 0 && <DownloadLink primary projectId={project.id} />}
      {back}
    </EmptyState>
  );
}

export function ValidateScreen({
  project,
  firstItem,
}: {
  project: ProjectView;
  firstItem?: string;
}): ReactNode {
  const validation = useValidation(project.id, firstItem);
  const { query, pair } = validation;

  return (
    <div className="flex min-h-dvh flex-col lg:h-dvh">
      <TopBar
        project={project}
        place={<h1 className="max-w-72 truncate font-medium">{query.data?.sheet?.clip.key ?? "Validate"}</h1>}
      >
        {STATE_NAMES.map(([state, name]) => (
          <Button
            key={state}
            variant="quiet"
            aria-pressed={state === validation.state}
            className="aria-pressed:bg-well aria-pressed:text-ink"
            onMouseDown={keepFocus}
            onClick={() => validation.show(state)}
          >
            {name} <span className="font-normal tabular-nums">{query.data?.counts[state]}</span>
          </Button>
        ))}
      </TopBar>
      <Loaded query={query}>
        {({ sheet, counts }) =>
          sheet && pair ? (
            <ValidationDesk project={project} validation={validation} sheet={sheet} pair={pair} />
          ) : (
            <main className="flex flex-1 flex-col p-3">
              <ErrorNotice error={validation.error} />
              <NoPairs project={project} validation={validation} counts={counts} />
            </main>
          )
        }
      </Loaded>
    </div>
  );
}
