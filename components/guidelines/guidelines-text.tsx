"use client";

import { BookOpen } from "lucide-react";
import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import { ButtonLink } from "../ui/button";
import { EmptyState, Loaded } from "../ui/states";
import { MarkdownView } from "./markdown-view";
import { useGuidelines } from "./use-guidelines";

function NoGuidelines({ project }: { project: ProjectView }): ReactNode {
  return (
    <EmptyState
      icon={BookOpen}
      title="No guidelines yet"
      text="A lead can write some for this project. Each field shows its own guidance when you are on it."
    >
      {project.role === "lead" && (
        <ButtonLink variant="primary" href={`/projects/${project.id}/guidelines`} target="_blank">
          Write guidelines
        </ButtonLink>
      )}
    </EmptyState>
  );
}

export function GuidelinesText({ project }: { project: ProjectView }): ReactNode {
  const query = useGuidelines(project.id);
  return (
    <Loaded query={query}>
      {({ text }) => (text === "" ? <NoGuidelines project={project} /> : <MarkdownView text={text} />)}
    </Loaded>
  );
}
