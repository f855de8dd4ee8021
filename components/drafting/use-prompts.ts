import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { PromptsView } from "@/lib/pipeline/drafting/prompts";

export function promptsKey(projectId: string): unknown[] {
  return projectKey(projectId, "prompts");
}

export function usePrompts(projectId: string): UseQueryResult<PromptsView> {
  return useQuery({
    queryKey: promptsKey(projectId),
    queryFn: () => api<PromptsView>("GET", `/projects/${projectId}/prompts`),
  });
}
