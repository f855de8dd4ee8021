import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { GuidelinesView } from "@/lib/pipeline/guidelines";

export function guidelinesKey(projectId: string): unknown[] {
  return projectKey(projectId, "guidelines");
}

export function useGuidelines(projectId: string): UseQueryResult<GuidelinesView> {
  return useQuery({
    queryKey: guidelinesKey(projectId),
    queryFn: () => api<GuidelinesView>("GET", `/projects/${projectId}/guidelines`),
    // Kept while the tab is open, so that they show at once, and with the server away.
    gcTime: Infinity,
  });
}
