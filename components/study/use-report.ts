import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api } from "@/lib/client/api";

export function reportsKey(projectId: string): string[] {
  return ["study-report", projectId];
}

/** One of the reports that the project's protocol defines. */
export function useStudyReport<Report>(
  projectId: string,
  name: string,
  query: Record<string, string | undefined> = {},
): UseQueryResult<Report> {
  return useQuery({
    queryKey: [...reportsKey(projectId), name, query],
    queryFn: () => api<Report>("GET", `/projects/${projectId}/reports/${name}`, { query, patient: true }),
  });
}
