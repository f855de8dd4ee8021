"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import type { BenchmarkView } from "@/lib/pipeline/evaluation/benchmarks";
import type { Leaderboard } from "@/lib/pipeline/leaderboard/leaderboard";
import { ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { Choice, optionsOf } from "./choice";
import { Comparisons } from "./comparisons";
import { FieldsView } from "./fields-view";
import { GuessablePairs } from "./guessable-pairs";
import { PairList } from "./pair-list";
import { PairView } from "./pair-view";
import { pathTo, type Place } from "./place";
import { RankingTable } from "./ranking-table";
import { useReport } from "./use-report";

const VIEWS = { "": "Ranking", fields: "Fields and evidence", pairs: "Pairs" };

function View({ place, board }: { place: Place; board: Leaderboard }): ReactNode {
  if (place.pair) return <PairView place={place} id={place.pair} />;
  if (place.view === "fields") return <FieldsView place={place} board={board} />;
  if (place.view === "pairs") return <PairList place={place} board={board} />;
  return (
    <>
      {board.cautions.length > 0 && <Notice>{board.cautions.join("\n")}</Notice>}
      <RankingTable place={place} board={board} />
      <Comparisons board={board} />
      <GuessablePairs place={place} />
    </>
  );
}

function ViewTabs({ place }: { place: Place }): ReactNode {
  const current = place.pair ? "pairs" : (place.view ?? "");
  return (
    <nav aria-label="Results" className="flex flex-wrap gap-1 text-sm">
      {Object.entries(VIEWS).map(([view, name]) => (
        <Link
          key={view}
          href={pathTo(place, { view })}
          aria-current={view === current || undefined}
          className="rounded-lg px-3 py-1.5 font-medium text-muted hover:text-ink aria-[current]:bg-ink aria-[current]:text-card"
        >
          {name}
        </Link>
      ))}
    </nav>
  );
}

export function LeaderboardScreen({
  place,
  benchmarks,
}: {
  place: Place;
  benchmarks: BenchmarkView[];
}): ReactNode {
  const router = useRouter();
  const query = useReport<Leaderboard>(place);
  const { benchmark, judge, judges } = query.data ?? {};
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-5 gap-y-2">
        <Choice
          label="Benchmark"
          value={place.benchmark}
          options={optionsOf(benchmarks)}
          onChange={(id) => router.push(pathTo(place, { benchmark: id, judge: undefined, view: place.view }))}
        />
        {judge && judges && (
          <Choice
            label="Judge"
            value={judge.key}
            options={judges}
            onChange={(key) => router.push(pathTo(place, { judge: key, view: place.view, pair: place.pair }))}
          />
        )}
        <p className="mr-auto text-sm text-muted">
          {benchmark && `${counted(benchmark.lines, "pair")} on ${counted(benchmark.clips, "clip")}`}
        </p>
        <ButtonLink href={`/projects/${place.projectId}/diagnostics?benchmark=${place.benchmark}`}>
          Diagnostics
        </ButtonLink>
        <ButtonLink variant="primary" href={`/projects/${place.projectId}/evaluations`}>
          Evaluate a model
        </ButtonLink>
      </div>
      <ViewTabs place={place} />
      <Loaded query={query}>{(board) => <View place={place} board={board} />}</Loaded>
    </>
  );
}
