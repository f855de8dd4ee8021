"use client";

import { ChartColumn } from "lucide-react";
import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import { ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/states";
import { STUDY_SCREENS } from "./study-screens";

export function StudyResults({ project }: { project: ProjectView }): ReactNode {
  const Results = STUDY_SCREENS[project.protocol]?.Results;
  if (Results) return <Results project={project} />;
  return (
    <div className="card">
      <EmptyState
        icon={ChartColumn}
        title="This protocol has no figures of its own"
        text="Its export holds every record."
      >
        <ButtonLink href={`/projects/${project.id}/releases`}>Export</ButtonLink>
      </EmptyState>
    </div>
  );
}
