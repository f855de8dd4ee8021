import { useMutation, useQueryClient } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { FlaggedRecord } from "@/lib/pipeline/study/flagged-records";
import { FLAG_TITLES } from "@/lib/protocols/care/flag";
import { Moment } from "../history/moment";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { ErrorNotice } from "../ui/states";

export function FlaggedRow({ projectId, record }: { projectId: string; record: FlaggedRecord }): ReactNode {
  const { assignmentId, itemId, itemKey, rater, name, isAuthor, submittedAt, flags, isSetAside } = record;
  const queries = useQueryClient();
  const path = `/projects/${projectId}/study/records/${assignmentId}`;
  const change = useMutation({
    mutationFn: () => api("PATCH", path, { body: { isSetAside: !isSetAside } }),
    onSuccess: () => queries.invalidateQueries({ queryKey: projectKey(projectId) }),
  });
  return (
    <li className="flex flex-col gap-2 border-t py-3">
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <p className="wrap-anywhere">
          <bdi className="font-medium">{name ?? rater}</bdi> on{" "}
          <Link prefetch={false} href={`/projects/${projectId}/items/${itemId}`} className="link">
            {itemKey}
          </Link>
        </p>
        {isAuthor && <Badge tone="accent">Author</Badge>}
        {isSetAside && <Badge>Set aside</Badge>}
        <span className="mr-auto text-sm text-muted">
          <Moment at={submittedAt} />
        </span>
        {/* Not disabled while it works, which would drop the keyboard's focus. */}
        <Button aria-busy={change.isPending} onClick={() => change.mutate()}>
          {isSetAside ? "Bring back" : "Set aside"}
        </Button>
      </div>
      <dl className="grid items-baseline gap-x-3 gap-y-1 text-sm sm:grid-cols-[12rem_1fr]">
        {flags.map(({ code, evidence }) => (
          <div key={evidence} className="contents">
            <dt>
              <Badge tone={isSetAside ? "plain" : "warn"}>{FLAG_TITLES[code]}</Badge>
            </dt>
            <dd className="user-text text-muted">{evidence}</dd>
          </div>
        ))}
      </dl>
      <ErrorNotice error={change.error} />
    </li>
  );
}
