"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { BenchmarkView } from "@/lib/pipeline/evaluation/benchmarks";
import { BaselinesView } from "../baseline/baselines-view";
import { CalibrationsView } from "../calibration/calibrations-view";
import { Choice, optionsOf } from "../leaderboard/choice";
import { pathTo } from "../leaderboard/place";
import { ButtonLink } from "../ui/button";
import type { Place } from "./place";
import { SurfaceView } from "./surface-view";
import { UnsupportedView } from "./unsupported-view";

const VIEWS = [
  { key: "unsupported", name: "Unsupported content", View: UnsupportedView },
  { key: "surface", name: "Surface reading", View: SurfaceView },
  { key: "people", name: "People as a baseline", View: BaselinesView },
  { key: "calibration", name: "Judge calibration", View: CalibrationsView },
] as const;

interface Props {
  place: Place;
  benchmarks: BenchmarkView[];
  view: string | undefined;
}

export function DiagnosticsScreen({ place, benchmarks, view }: Props): ReactNode {
  const router = useRouter();
  const { projectId, benchmarkId } = place;
  const current = VIEWS.find(({ key }) => key === view) ?? VIEWS[0];
  const pathOf = (benchmark: string, key: string): string =>
    `/projects/${projectId}/diagnostics?${new URLSearchParams({ benchmark, view: key }).toString()}`;
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Choice
          label="Benchmark"
          value={benchmarkId}
          options={optionsOf(benchmarks)}
          onChange={(id) => router.push(pathOf(id, current.key))}
        />
        <ButtonLink href={pathTo({ projectId, benchmark: benchmarkId }, {})}>
          Back to the leaderboard
        </ButtonLink>
      </div>
      <nav aria-label="Diagnostics" className="flex flex-wrap gap-1 text-sm">
        {VIEWS.map(({ key, name }) => (
          <Link
            key={key}
            href={pathOf(benchmarkId, key)}
            aria-current={key === current.key || undefined}
            className="rounded-lg px-3 py-1.5 font-medium text-muted hover:text-ink aria-[current]:bg-ink aria-[current]:text-card"
          >
            {name}
          </Link>
        ))}
      </nav>
      <current.View key={benchmarkId} place={place} />
    </>
  );
}
