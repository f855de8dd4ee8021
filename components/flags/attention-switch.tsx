"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { Workflow } from "@/lib/pipeline/assignment/workflow";
import { ErrorNotice } from "../ui/states";
import { Switch } from "../ui/switch";

export function AttentionSwitch({ projectId }: { projectId: string }): ReactNode {
  const queries = useQueryClient();
  const queryKey = projectKey(projectId, "workflow");
  const path = `/projects/${projectId}/workflow`;
  const workflow = useQuery({ queryKey, queryFn: () => api<Workflow>("GET", path) });
  const change = useMutation({
    mutationFn: (attentionChecks: boolean) => api<Workflow>("PATCH", path, { body: { attentionChecks } }),
    onSuccess: (changed) => queries.setQueryData(queryKey, changed),
  });
  return (
    <div className="card flex flex-col gap-2 px-5 py-3.5">
      <Switch
        label="Attention checks"
        help="Statements that name their own answer, mixed among the scales. They differ from form to form, and are no part of a record."
        disabled={!workflow.data}
        checked={change.isPending ? change.variables : (workflow.data?.attentionChecks ?? false)}
        onChange={({ target }) => change.mutate(target.checked)}
      />
      <ErrorNotice error={change.error ?? workflow.error} />
    </div>
  );
}
