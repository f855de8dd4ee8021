"use client";

import { useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { ListChecks } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { ScreeningStatus } from "@/lib/pipeline/screening/grid";
import { isUnderWay, RunProgress, whileActive } from "../runs/run-progress";
import { ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";

export function useScreening(projectId: string): UseQueryResult<ScreeningStatus> {
  return useQuery({
    queryKey: projectKey(projectId, "screening"),
    queryFn: () => api<ScreeningStatus>("GET", `/projects/${projectId}/screening`),
    refetchInterval: (query) => whileActive(query.state.data?.run),
  });
}

export function ScreeningLink({ projectId }: { projectId: string }): ReactNode {
  return (
    <ButtonLink href={`/projects/${projectId}/screening`}>
      <ListChecks aria-hidden />
      Screening
    </ButtonLink>
  );
}

/** For the other pages: the run while it needs watching, and then what it left for a lead to check. */
export function ScreeningProgress({ projectId }: { projectId: string }): ReactNode {
  const client = useQueryClient();
  const { run, counts } = useScreening(projectId).data ?? {};
  const out = counts?.out;
  useEffect(() => {
    if (out) void client.invalidateQueries({ queryKey: projectKey(projectId, "overview") });
  }, [client, projectId, out]);

  if (isUnderWay(run) || run?.state === "stopped") return <RunProgress run={run} />;
  if (!counts?.to_check) return null;
  const check = (
    <ButtonLink small href={`/projects/${projectId}/screening?view=to_check`}>
      Check
    </ButtonLink>
  );
  return (
    <Notice actions={check}>
      The model screened out {counted(counts.to_check, "clip")} that nobody has checked.
    </Notice>
  );
}
