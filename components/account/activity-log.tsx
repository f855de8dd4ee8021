"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { ActivityPage } from "@/lib/team/activity";
import { Moment } from "../history/moment";
import { Section } from "../shell/section";
import { ShowMore } from "../ui/show-more";
import { ErrorNotice, Loading } from "../ui/states";

/** Without a project, the whole site's. */
export function ActivityLog({ projectId }: { projectId?: string }): ReactNode {
  const path = projectId ? `/projects/${projectId}/activity` : "/activity";
  const log = useInfiniteQuery({
    queryKey: projectId ? projectKey(projectId, "activity") : ["activity"],
    queryFn: ({ pageParam }) => api<ActivityPage>("GET", path, { query: { after: pageParam } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
  });
  const rows = log.data?.pages.flatMap((page) => page.rows);

  return (
    <Section title="Activity">
      <ErrorNotice error={log.error} onRetry={log.refetch} />
      {log.isPending && <Loading />}
      {rows?.length === 0 && <p className="text-sm text-muted">Nothing has been logged yet.</p>}
      <ol className="text-sm empty:hidden">
        {rows?.map(({ id, at, who, text, project }) => (
          <li key={id} className="flex items-baseline justify-between gap-4 border-t py-2">
            <p className="wrap-anywhere">
              <bdi className="font-medium">{who}</bdi> <bdi>{text}</bdi>
              {!projectId && project && (
                <span className="text-muted">
                  {" "}
                  in <bdi>{project}</bdi>
                </span>
              )}
            </p>
            <span className="text-muted">
              <Moment at={at} />
            </span>
          </li>
        ))}
      </ol>
      <ShowMore list={log} label="Show older" />
    </Section>
  );
}
