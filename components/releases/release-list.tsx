"use client";

import { useQuery } from "@tanstack/react-query";
import { Package, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { ReleaseView } from "@/lib/pipeline/release/stored-release";
import { protocolById } from "@/lib/protocols/registry";
import { Button } from "../ui/button";
import { EmptyState, Loaded } from "../ui/states";
import { ComparisonDialog } from "./comparison-dialog";
import { FreezeDialog } from "./freeze-dialog";
import { ReleaseCard, WithdrawnCard } from "./release-card";

const WHAT_IT_HOLDS =
  "A release holds the approved QA pairs, the chains behind them, every annotation under a pseudonym, " +
  "and a dataset card, laid out for Hugging Face.";

const WHAT_A_STUDYS_HOLDS =
  "A release holds the export as it is at that moment, with a card and a manifest of checksums.";

function Releases({ project, releases }: { project: ProjectView; releases: ReleaseView[] }): ReactNode {
  const projectId = project.id;
  const { isAdjudicated } = protocolById(project.protocol).procedure;
  const [isFreezing, setFreezing] = useState(false);
  const [compared, setCompared] = useState<ReleaseView>();
  const newRelease = (
    <Button variant="primary" className="self-start" onClick={() => setFreezing(true)}>
      <Plus aria-hidden />
      New release
    </Button>
  );
  return (
    <>
      {releases.length > 0 ? (
        newRelease
      ) : (
        <div className="card">
          <EmptyState
            icon={Package}
            title="No release yet"
            text={isAdjudicated ? WHAT_IT_HOLDS : WHAT_A_STUDYS_HOLDS}
          >
            {newRelease}
          </EmptyState>
        </div>
      )}
      {releases.map((release) =>
        release.withdrawnAt ? (
          <WithdrawnCard key={release.id} release={release} at={release.withdrawnAt} />
        ) : (
          <ReleaseCard
            key={release.id}
            projectId={projectId}
            release={release}
            onCompare={isAdjudicated && releases.length > 1 ? () => setCompared(release) : undefined}
          />
        ),
      )}
      {isFreezing && <FreezeDialog {...{ project, releases }} onClose={() => setFreezing(false)} />}
      {compared && (
        <ComparisonDialog
          {...{ projectId, releases }}
          release={compared}
          onClose={() => setCompared(undefined)}
        />
      )}
    </>
  );
}

export function ReleaseList({ project }: { project: ProjectView }): ReactNode {
  const projectId = project.id;
  const query = useQuery({
    queryKey: projectKey(projectId, "releases"),
    queryFn: () => api<ReleaseView[]>("GET", `/projects/${projectId}/releases`),
  });
  return <Loaded query={query}>{(releases) => <Releases project={project} releases={releases} />}</Loaded>;
}
