import {
  useMutation,
  type UseMutationResult,
  useQuery,
  useQueryClient,
  type UseQueryResult,
} from "@tanstack/react-query";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";

/** A report's intervals are drawn anew as results come in, so it is asked for less often than a run. */
const BUSY_POLL_MS = 1500;

export interface Place {
  projectId: string;
  benchmarkId: string;
  isAdmin: boolean;
}

/** `path` is below the project. */
export function useBenchmarkReport<Report>(
  { projectId, benchmarkId }: Place,
  path: string,
  isBusy?: (report: Report) => boolean,
): UseQueryResult<Report> {
  return useQuery({
    queryKey: projectKey(projectId, path, benchmarkId),
    queryFn: () =>
      api<Report>("GET", `/projects/${projectId}${path}`, { query: { benchmarkId }, patient: true }),
    refetchInterval: ({ state }) => state.data !== undefined && isBusy?.(state.data) === true && BUSY_POLL_MS,
  });
}

/** Sends a body to a path below the project, and refreshes the project's reports. */
export function useChange(
  { projectId }: Place,
  method: "POST" | "PATCH",
  path: string,
): UseMutationResult<unknown, Error, object> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (body: object) => api(method, `/projects/${projectId}${path}`, { body, patient: true }),
    onSuccess: () => client.invalidateQueries({ queryKey: projectKey(projectId) }),
  });
}
