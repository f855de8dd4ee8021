"use client";

import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import { Dialog } from "../ui/dialog";
import { GuidelinesText } from "./guidelines-text";

export function GuidelinesDialog({
  project,
  onClose,
}: {
  project: ProjectView;
  onClose: () => void;
}): ReactNode {
  return (
    <Dialog title="Guidelines" wide onClose={onClose}>
      {/* First in the dialog, so that it takes the focus and the arrow keys scroll it. */}
      <section
        aria-label="Text of the guidelines"
        tabIndex={0}
        className="-m-2 max-h-[70dvh] overflow-y-auto rounded-lg p-2"
      >
        <GuidelinesText project={project} />
      </section>
    </Dialog>
  );
}
