import type { ReactNode } from "react";
import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import { Notice } from "../ui/notice";

/** What is unusual about this turn. */
export function AssignmentNotice({
  assignment: { sentBack, kind, blind },
}: {
  assignment: AssignmentView;
}): ReactNode {
  if (sentBack) return <Notice tone="warn">A lead sent this back: {sentBack.note}</Notice>;
  if (kind === "practice") {
    return (
      <Notice tone="accent">
        Practice. One field of this clip has been made wrong. Submit, and you will see how you did.
      </Notice>
    );
  }
  return (
    blind && (
      <Notice tone="accent">
        No draft this time: you get the subject and the moment, and fill in the rest.
      </Notice>
    )
  );
}
