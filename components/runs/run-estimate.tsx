"use client";

import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import clsx from "clsx";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { capitalized } from "@/lib/formats/count";
import { rough } from "@/lib/formats/run-words";
import type { Estimate } from "@/lib/pipeline/runs/estimate";
import { Notice } from "../ui/notice";
import { ErrorNotice } from "../ui/states";

/** `path` is the route that starts the job. Its `/estimate` takes the same order. */
export function useEstimate(path: string, order: object): UseQueryResult<Estimate> {
  return useQuery({
    queryKey: ["estimate", path, order],
    queryFn: () => api<Estimate>("POST", `${path}/estimate`, { body: order, patient: true }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

interface Props {
  query: UseQueryResult<Estimate>;
  /** What the project calls its items. */
  unit?: string;
}

export function RunEstimate({ query, unit = "clip" }: Props): ReactNode {
  const { data, error, isPlaceholderData } = query;
  if (error) return <ErrorNotice error={error} onRetry={query.refetch} />;
  if (data?.clips === 0) return <Notice>No {unit} is waiting for this.</Notice>;
  const figures = {
    [`${capitalized(unit)}s`]: data?.clips.toLocaleString("en"),
    Calls: data?.calls.toLocaleString("en"),
    "Tokens in": data && `≈ ${rough(data.inputTokens)}`,
    "Tokens out": data && `≈ ${rough(data.outputTokens)}`,
  };
  return (
    <section
      aria-label="Estimate"
      aria-busy={!data || isPlaceholderData}
      className="rounded-lg bg-well px-3 py-2.5"
    >
      <dl aria-live="polite" className="flex flex-wrap justify-between gap-x-4">
        {Object.entries(figures).map(([label, figure]) => (
          <div key={label}>
            <dt className="text-xs text-muted">{label}</dt>
            <dd className={clsx("font-medium tabular-nums", isPlaceholderData && "text-muted")}>
              {figure ?? "…"}
            </dd>
          </div>
        ))}
      </dl>
      <details className="mt-1 text-xs text-muted">
        <summary className="py-1">How this is estimated</summary>
        {data?.method.join(" ")}
      </details>
    </section>
  );
}
