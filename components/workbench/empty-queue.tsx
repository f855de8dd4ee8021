import { CircleCheck, Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { useOverview } from "@/lib/client/queries";
import { countedUpToMany } from "@/lib/formats/count";
import type { EmptyQueue as Why } from "@/lib/pipeline/annotation/claim";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { Protocol } from "@/lib/protocols/protocol";
import { protocolById } from "@/lib/protocols/registry";
import { ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/states";

function explanations({
  nouns: { item },
  procedure,
}: Protocol): Record<Why, { title: string; text: string }> {
  const { isAdjudicated } = procedure;
  const [verb, done] = isAdjudicated ? ["annotate", "annotated"] : ["rate", "rated"];
  return {
    no_clips: {
      title: `No ${item}s yet`,
      text: `This project has no ${item} to ${verb}. A lead imports them.`,
    },
    not_opened: {
      title: `No more ${item}s are open`,
      text: isAdjudicated
        ? "The rest are waiting for a lead to draft them, or to open them without drafts."
        : "The rest are waiting for a lead to open them.",
    },
    skipped: {
      title: `Only ${item}s that you skipped are left`,
      text: "Someone else can take them, or you can take them back from My work.",
    },
    need_others: {
      title: `The remaining ${item}s need other people`,
      text: `You have ${done} them, or seen ${isAdjudicated ? "their answers" : "more of them than raters may"}. Each wants another opinion.`,
    },
    assigned_to_others: {
      title: `The remaining ${item}s are assigned to other people`,
      text: "A lead can return them to the queue.",
    },
    with_others: {
      title: `The remaining ${item}s are with other people`,
      text: `A ${item} that is left alone for an hour comes back to the queue.`,
    },
    all_done: { title: `Every ${item} is ${done}`, text: "There is nothing left in the queue." },
  };
}

export function EmptyQueue({ project, why }: { project: ProjectView; why: Why }): ReactNode {
  const pending = useOverview(project.id).data?.toValidate ?? 0;
  const explanation = explanations(protocolById(project.protocol))[why];
  return (
    <EmptyState icon={why === "all_done" ? CircleCheck : Inbox} {...explanation}>
      {pending > 0 && (
        <ButtonLink variant="primary" href={`/projects/${project.id}/validate`}>
          Validate {countedUpToMany(pending, "QA pair")}
        </ButtonLink>
      )}
      <ButtonLink href={`/projects/${project.id}/work`}>My work</ButtonLink>
      <ButtonLink href={`/projects/${project.id}`}>Back to the project</ButtonLink>
    </EmptyState>
  );
}
