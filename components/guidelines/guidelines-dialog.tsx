"use client";

import { BookOpen } from "lucide-react";
import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import { ButtonLink } from "../ui/button";
import { Dialog } from "../ui/dialog";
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

export function GuidelinesDialog({
  project,
  onClose,
}: {
  project: ProjectView;
  onClose: () => void;
}): ReactNode {
  const query = useGuidelines(project.id);
  return (
    <Dialog title="Guidelines" wide onClose={onClose}>
      {/* First in the dialog, so that it takes the focus and the arrow keys scroll it. */}
      <section
        aria-label="Text of the guidelines"
        tabIndex={0}
        className="-m-2 max-h-[70dvh] overflow-y-auto rounded-lg p-2"
      >
        <Loaded query={query}>
          {({ text }) => (text === "" ? <NoGuidelines project={project} /> : <MarkdownView text={text} />)}
        </Loaded>
      </section>
    </Dialog>
  );
}
