"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Loaded } from "@/components/ui/states";
import { api, ApiError } from "@/lib/client/api";
import type { Arrival } from "@/lib/pipeline/participants/arrival";
import type { ProlificParameters } from "@/lib/pipeline/participants/prolific";
import { ConsentSheet } from "./consent-sheet";
import { RefusalSheet } from "./endings";
import { Participation } from "./participation";
import { Sheet } from "./sheet";

/** All that someone sees who follows a study link. */
export function StudyVisit({
  token,
  parameters,
}: {
  token: string;
  parameters: ProlificParameters;
}): ReactNode {
  const path = `/study-links/${encodeURIComponent(token)}`;
  const queries = useQueryClient();
  const queryKey = ["arrival", token];
  const arrival = useQuery({
    queryKey,
    queryFn: () => api<Arrival>("POST", `${path}/arrival`, { body: parameters }),
    // The text must not change under someone who is reading it.
    staleTime: Infinity,
  });

  function screenFor(arrived: Arrival): ReactNode {
    switch (arrived.status) {
      case "joined":
        return <Participation id={arrived.participationId} />;
      case "refused":
        return <RefusalSheet refusal={arrived.refusal} />;
      case "consent":
        return (
          <ConsentSheet
            {...{ path, parameters }}
            welcome={arrived}
            onAnswered={(next) => queries.setQueryData(queryKey, next)}
            onOutdated={arrival.refetch}
          />
        );
    }
  }

  return (
    <main className="mx-auto flex min-h-dvh max-w-6xl flex-col gap-3 p-3 sm:p-6">
      {arrival.error instanceof ApiError && arrival.error.status === 404 ? (
        <Sheet title="This link does not work">
          <p>{arrival.error.message}</p>
        </Sheet>
      ) : (
        <Loaded query={arrival}>{screenFor}</Loaded>
      )}
    </main>
  );
}
