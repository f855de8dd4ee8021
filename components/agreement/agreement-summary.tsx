"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import type { Agreement } from "@/lib/pipeline/agreement/agreement";
import { ErrorNotice } from "../ui/states";
import { FigureWithBar } from "./figure";
import { FigureRow, FigureTable } from "./figure-table";
import { agreementPath } from "./filter";

const FRESH_MS = 5 * 60_000;

/** The fields with labels, in brief. Nothing until some have been filled by two people. */
export function AgreementSummary({ projectId }: { projectId: string }): ReactNode {
  const { data, error, refetch } = useQuery({
    // Not under the project's key: every ruling refreshes that, and none changes these figures.
    queryKey: ["agreement summary", projectId],
    queryFn: () =>
      api<Agreement>("GET", `/projects/${projectId}/agreement`, { query: { only: "labels" }, patient: true }),
    staleTime: FRESH_MS,
    gcTime: FRESH_MS,
    refetchOnWindowFocus: false,
  });
  const fields = data?.fields.filter(({ estimate }) => estimate.value !== null) ?? [];
  if (fields.length === 0) return <ErrorNotice error={error} onRetry={refetch} />;

  return (
    <FigureTable
      title="Agreement in this project"
      columns={["Field", "α, 95% interval", "n", "Most confused"]}
    >
      {fields.map(({ key, label, estimate, n, labels }) => (
        <FigureRow
          key={key}
          name={
            <Link href={agreementPath(projectId, {}, { field: key })} className="hover:underline">
              {label}
            </Link>
          }
        >
          <td>
            <FigureWithBar estimate={estimate} />
          </td>
          <td className="tabular-nums">{n}</td>
          <td className="text-muted">{labels?.mostConfused?.join(" ↔ ")}</td>
        </FigureRow>
      ))}
    </FigureTable>
  );
}
