"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { ReviewPage } from "@/lib/pipeline/review/sheet";
import { AgreementSummary } from "../agreement/agreement-summary";
import { TopBar } from "../shell/top-bar";
import { Button, ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { EmptyState, Loaded } from "../ui/states";
import { ReviewDesk } from "./review-desk";

interface Place {
  item?: string;
  part?: string;
  /** What became of the clip before. */
  last?: { item: string; words: string };
}

interface Props {
  project: ProjectView;
  viewerId: string;
  first: Place;
}

export function ReviewScreen({ project, viewerId, first }: Props): ReactNode {
  const client = useQueryClient();
  // `visit` makes every move a fresh request, also back to a clip just seen.
  const [place, setPlace] = useState({ ...first, visit: 0 });
  const go = (next: Place): void => setPlace({ ...next, visit: place.visit + 1 });
  const queryKey = projectKey(project.id, "review", place.item, place.visit);
  const query = useQuery({
    queryKey,
    queryFn: () => api<ReviewPage>("GET", `/projects/${project.id}/review`, { query: { item: place.item } }),
    staleTime: "static",
    gcTime: 0,
  });
  const page = query.data;
  const sheet = page?.sheet;
  const itemId = sheet?.clip.id;
  const hasMoved = place.visit > 0 && page !== undefined;
  useEffect(() => {
    if (hasMoved) history.replaceState(null, "", itemId ? `?item=${itemId}` : location.pathname);
  }, [hasMoved, itemId]);

  const { last } = place;
  const notice = last && (
    <Notice
      small
      tone="good"
      actions={
        <Button small onClick={() => go({ item: last.item })}>
          Look again
        </Button>
      }
    >
      {last.words}
    </Notice>
  );

  return (
    <div className="flex min-h-dvh flex-col lg:h-dvh">
      {page && sheet ? (
        <ReviewDesk
          key={place.visit}
          {...{ project, viewerId, page, sheet, notice }}
          firstPart={place.part}
          onComments={(comments) => client.setQueryData(queryKey, { ...page, sheet: { ...sheet, comments } })}
          onReload={(part) => go({ item: sheet.clip.id, part })}
          onLeave={(did) => {
            const told =
              did === undefined ? undefined : { item: sheet.clip.id, words: `“${sheet.clip.key}” ${did}.` };
            go({ item: page.nextItemId ?? undefined, last: told });
          }}
        >
          <div tabIndex={0} className="min-h-0 shrink-[100] overflow-y-auto rounded-xl empty:hidden">
            <AgreementSummary projectId={project.id} />
          </div>
        </ReviewDesk>
      ) : (
        <>
          <TopBar project={project} place={<h1 className="font-medium">Review</h1>} />
          <main className="flex flex-1 flex-col gap-2 p-3">
            {notice}
            <Loaded query={query}>
              {({ open }) => (
                <EmptyState
                  icon={CircleCheck}
                  title="Nothing to review"
                  text={
                    open > 0
                      ? "What is left in the queue is also yours to annotate. Submit your own answers first."
                      : "A clip comes here when its annotators differ, when it is sampled, or when you reopen it."
                  }
                >
                  <ButtonLink href={`/projects/${project.id}/agreement`}>See the agreement</ButtonLink>
                  <ButtonLink href={`/projects/${project.id}`}>Back to the project</ButtonLink>
                </EmptyState>
              )}
            </Loaded>
          </main>
        </>
      )}
    </div>
  );
}
