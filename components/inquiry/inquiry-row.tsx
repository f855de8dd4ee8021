import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { InquiryView } from "@/lib/pipeline/inquiry/list";
import type { RunView } from "@/lib/pipeline/runs/runs";
import { isUnderWay, RunProgress } from "../runs/run-progress";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm-dialog";
import { ErrorNotice } from "../ui/states";

interface Props {
  projectId: string;
  inquiry: InquiryView;
  title: string;
  unit: string;
  onGoOn: () => void;
}

const OUTDATED =
  "The model, the prompts or the project's files have changed since. Asking again begins anew.";

function needsAttention(run: RunView | null): boolean {
  return run !== null && (run.state !== "finished" || run.failed > 0 || run.warning !== null);
}

export function InquiryRow({ projectId, inquiry, title, unit, onGoOn }: Props): ReactNode {
  const { id, modelName, answered, canGoOn, run } = inquiry;
  const [isRemoving, setRemoving] = useState(false);
  const [showsRun, setShowsRun] = useState(false);
  const client = useQueryClient();
  const remove = useMutation({
    mutationFn: () => api<unknown>("DELETE", `/projects/${projectId}/inquiries/${id}`),
    onSuccess: () => client.invalidateQueries({ queryKey: projectKey(projectId) }),
  });
  return (
    <li aria-labelledby={id} className="flex flex-col gap-2 px-4 py-2.5">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <p id={id} className="user-text">
          <bdi className="font-medium">{modelName}</bdi> · {title}
        </p>
        {!canGoOn && <Badge title={OUTDATED}>Earlier settings</Badge>}
        <span className="ml-auto text-sm text-muted">{counted(answered, unit)}</span>
        {run && !needsAttention(run) && (
          <Button small variant="quiet" aria-expanded={showsRun} onClick={() => setShowsRun(!showsRun)}>
            Last run
          </Button>
        )}
        {canGoOn && !isUnderWay(run) && (
          <Button small onClick={onGoOn}>
            Go on…
          </Button>
        )}
        <Button small variant="quiet" busy={remove.isPending} onClick={() => setRemoving(true)}>
          Remove…
        </Button>
      </div>
      {(showsRun || needsAttention(run)) && <RunProgress run={run} />}
      <ErrorNotice error={remove.error} />
      {isRemoving && (
        <ConfirmDialog
          title={`Remove these answers of ${modelName}?`}
          intro="They leave the results and the export. The replies stay stored, so asking the same again costs nothing."
          verb="Remove"
          onConfirm={() => remove.mutate()}
          onClose={() => setRemoving(false)}
        />
      )}
    </li>
  );
}
