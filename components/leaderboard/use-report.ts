import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { apiPath, type Place } from "./place";

export function reportKey({ projectId, benchmark, judge }: Place, ...rest: unknown[]): unknown[] {
  return projectKey(projectId, "leaderboard", benchmark, judge, ...rest);
}

/** A part of the leaderboard's API, under the chosen judge. */
export function useReport<T>(place: Place, path = "", query: Record<string, string> = {}): UseQueryResult<T> {
  return useQuery({
    queryKey: reportKey(place, path, query),
    queryFn: () =>
      api<T>("GET", apiPath(place, path), { query: { judge: place.judge, ...query }, patient: true }),
  });
}
