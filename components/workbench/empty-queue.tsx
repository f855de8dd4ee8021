import { CircleCheck, Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { useOverview } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { EmptyQueue as Why } from "@/lib/pipeline/annotation/claim";
import { ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/states";

const EXPLANATIONS: Record<Why, { title: string; text: string }> = {
  no_clips: { title: "No clips yet", text: "This project has no clip to annotate. A lead imports them." },
  not_opened: {
    title: "No more clips are open",
    text: "The rest are waiting for a lead to draft them, or to open them without drafts.",
  },
  skipped: {
    title: "Only clips that you skipped are left",
    text: "Someone else can take them, or you can take them back from My work.",
  },
  need_others: {
    title: "The remaining clips need other people",
    text: "You have annotated them, or seen their answers. Each wants another opinion.",
  },
  assigned_to_others: {
    title: "The remaining clips are assigned to other people",
    text: "A lead can return them to the queue.",
  },
  with_others: {
    title: "The remaining clips are with other people",
    text: "A clip that is left alone for an hour comes back to the queue.",
  },
  all_done: { title: "Every clip is annotated", text: "There is nothing left in the queue." },
};

export function EmptyQueue({ projectId, why }: { projectId: string; why: Why }): ReactNode {
  const pending = useOverview(projectId).data?.toValidate ?? 0;
  return (
    <EmptyState icon={why === "all_done" ? CircleCheck : Inbox} {...EXPLANATIONS[why]}>
      {pending > 0 && (
        <ButtonLink variant="primary" href={`/projects/${projectId}/validate`}>
          Validate {counted(pending, "QA pair")}
        </ButtonLink>
      )}
      <ButtonLink href={`/projects/${projectId}/work`}>My work</ButtonLink>
      <ButtonLink href={`/projects/${projectId}`}>Back to the project</ButtonLink>
    </EmptyState>
  );
}
