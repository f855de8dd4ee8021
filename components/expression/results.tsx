"use client";

import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import { JudgeAgainstPeople } from "./judge-against-people";
import { LeaderboardView } from "./leaderboard-view";
import { PairBrowser } from "./pair-browser";
import { useChoice } from "./use-choice";

const VIEWS = [
  { key: "leaderboard", name: "Leaderboard", View: LeaderboardView },
  { key: "pairs", name: "Weak and strong", View: PairBrowser },
  { key: "judge", name: "Judge against people", View: JudgeAgainstPeople },
] as const;

export function ExpressionResults({ project }: { project: ProjectView }): ReactNode {
  const [chosen, choose] = useChoice("view");
  const current = VIEWS.find(({ key }) => key === chosen) ?? VIEWS[0];
  return (
    <>
      <nav aria-label="Views" className="flex flex-wrap gap-1 text-sm">
        {VIEWS.map(({ key, name }) => (
          <button
            key={key}
            type="button"
            aria-current={key === current.key || undefined}
            onClick={() => choose(key)}
            className="rounded-lg px-3 py-1.5 font-medium text-muted hover:text-ink aria-[current]:bg-ink aria-[current]:text-card"
          >
            {name}
          </button>
        ))}
      </nav>
      <current.View project={project} />
    </>
  );
}
