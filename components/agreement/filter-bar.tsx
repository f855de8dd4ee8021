"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useOptimistic, useTransition } from "react";
import { counted } from "@/lib/formats/count";
import type { AgreementReport } from "@/lib/pipeline/agreement/agreement";
import type { Pairing } from "@/lib/pipeline/agreement/comparisons";
import type { AgreementFilter } from "@/lib/pipeline/agreement/study";
import { agreementPath, PAIRING_NAMES, type Place } from "./filter";
import { useTerms } from "./terms";

const CHOICES = [undefined, ...(Object.keys(PAIRING_NAMES) as Pairing[])];

export function FilterBar({ projectId, filter, report }: Place & { report: AgreementReport }): ReactNode {
  const { isAdjudicated } = useTerms();
  const router = useRouter();
  const [, startTransition] = useTransition();
  const [shown, show] = useOptimistic(filter);
  const versions = Math.max(report.guidelinesVersions, Math.min(filter.guidelinesFrom ?? 0, 1000));

  if (!isAdjudicated && versions === 0) return null;

  function change(changes: AgreementFilter): void {
    startTransition(() => {
      show({ ...shown, ...changes });
      router.push(agreementPath(projectId, { ...shown, ...changes }), { scroll: false });
    });
  }

  return (
    <div className="flex flex-wrap items-center gap-x-5 gap-y-2 text-sm">
      <nav
        hidden={!isAdjudicated}
        aria-label="Whose answers are compared"
        className="mr-auto flex flex-wrap gap-1"
      >
        {CHOICES.map((pairing) => (
          <Link
            key={pairing ?? "all"}
            href={agreementPath(projectId, { ...filter, pairing })}
            aria-current={pairing === filter.pairing || undefined}
            className="rounded-lg px-3 py-1.5 font-medium text-muted hover:text-ink aria-[current]:bg-ink aria-[current]:text-card"
          >
            {pairing
              ? `${PAIRING_NAMES[pairing]} · ${counted(report.pairings[pairing], "clip")}`
              : "Everyone"}
          </Link>
        ))}
      </nav>
      {(report.pilotClips > 0 || filter.withoutPilot) && (
        <label className="flex min-h-6 items-center gap-2">
          <input
            type="checkbox"
            checked={shown.withoutPilot ?? false}
            onChange={(event) => change({ withoutPilot: event.target.checked })}
          />
          Leave out {counted(report.pilotClips, "pilot clip")}
        </label>
      )}
      {versions > 0 && (
        <label className="flex items-center gap-2">
          Guidelines
          <select
            className="control w-auto"
            value={shown.guidelinesFrom ?? ""}
            onChange={(event) => change({ guidelinesFrom: Number(event.target.value) || undefined })}
          >
            <option value="">Any version</option>
            {Array.from({ length: versions }, (_, at) => (
              <option key={at} value={at + 1}>
                From version {at + 1}
              </option>
            ))}
          </select>
        </label>
      )}
    </div>
  );
}
