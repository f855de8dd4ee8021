import { useMutation } from "@tanstack/react-query";
import { Users } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { counted } from "@/lib/formats/count";
import type { ProjectView } from "@/lib/pipeline/projects";
import { Button, ButtonLink } from "../ui/button";
import { EmptyState, ErrorNotice } from "../ui/states";

interface Props {
  project: ProjectView;
  pending: number;
  onAllowed: () => void;
}

/** Pairs are pending, but none that this person may validate. */
export function LeftForOthers({ project, pending, onAllowed }: Props): ReactNode {
  const allow = useMutation({
    mutationFn: () => api("PATCH", `/projects/${project.id}/workflow`, { body: { validateOwn: true } }),
    onSuccess: onAllowed,
  });
  return (
    <EmptyState
      icon={Users}
      title={`${counted(pending, "pair")} left for someone else`}
      text="They come from clips that you annotated, or have yet to."
    >
      {project.role === "lead" && !allow.isSuccess && (
        <Button variant="primary" busy={allow.isPending} onClick={() => allow.mutate()}>
          Let people validate their own
        </Button>
      )}
      <ButtonLink href={`/projects/${project.id}`}>Back to the project</ButtonLink>
      <ErrorNotice error={allow.error} />
    </EmptyState>
  );
}
