import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { ModelChoice, ModelView } from "@/lib/pipeline/models/models";
import type { Overview } from "@/lib/pipeline/overview/overview";
import { api } from "./api";

const BUSY_POLL_MS = 700;
const IDLE_POLL_MS = 10_000;

/** Everything about one project starts with this key, so that one invalidation refreshes it all. */
export function projectKey(projectId: string, ...rest: unknown[]): unknown[] {
  return ["project", projectId, ...rest];
}

export const MODELS_KEY = ["models"];

export function isBusy(overview: Overview | undefined): boolean {
  return overview !== undefined && (overview.drafting?.state === "active" || overview.stages.converting > 0);
}

export function useOverview(projectId: string): UseQueryResult<Overview> {
  return useQuery({
    queryKey: projectKey(projectId, "overview"),
    queryFn: () => api<Overview>("GET", `/projects/${projectId}/overview`),
    refetchInterval: (query) => (isBusy(query.state.data) ? BUSY_POLL_MS : IDLE_POLL_MS),
  });
}

/** Only an admin is sent the whole `ModelView`. */
export function useModels<Model extends ModelChoice | ModelView>(): UseQueryResult<Model[]> {
  return useQuery({ queryKey: MODELS_KEY, queryFn: () => api<Model[]>("GET", "/models") });
}
