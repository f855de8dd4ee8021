import { useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { InquiryList } from "@/lib/pipeline/inquiry/list";
import { whileActive } from "../runs/run-progress";
import { reportsKey } from "../study/use-report";

/** Follows the runs, and has the reports worked out again when one ends or pauses, or an inquiry goes. */
export function useInquiries(projectId: string): UseQueryResult<InquiryList> {
  const client = useQueryClient();
  const query = useQuery({
    queryKey: projectKey(projectId, "inquiries"),
    queryFn: () => api<InquiryList>("GET", `/projects/${projectId}/inquiries`),
    refetchInterval: ({ state }) => whileActive(state.data?.inquiries.find(({ run }) => run?.isBusy)?.run),
  });
  const atRest = query.data?.inquiries
    .flatMap(({ run }) => (run && !run.isBusy ? `${run.id} ${run.done}` : []))
    .join();
  const reported = useRef(atRest);
  useEffect(() => {
    const hasChanged = reported.current !== undefined && reported.current !== atRest;
    reported.current = atRest;
    if (hasChanged) void client.invalidateQueries({ queryKey: reportsKey(projectId) });
  }, [client, projectId, atRest]);
  return query;
}
