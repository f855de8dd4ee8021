import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api } from "@/lib/client/api";

/** Takes the next piece of work from `path`. Taking one leaves a record, so only `refetch` ever takes another. */
export function useTurn<Turn>(path: string): UseQueryResult<Turn> {
  return useQuery({
    queryKey: ["turn", path],
    queryFn: () => api<Turn>("POST", `${path}/claim`),
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
}
