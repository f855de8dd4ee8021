"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

const EVERYONES_TABS = { "": "Overview", "/work": "My work" };

const LEADS_TABS = {
  ...EVERYONES_TABS,
  "/clips": "Clips",
  "/import": "Import",
  "/assignments": "Assignments",
  "/disputes": "Review",
  "/agreement": "Agreement",
  "/quality": "Quality",
  "/statistics": "Statistics",
  "/releases": "Releases",
  "/leaderboard": "Leaderboard",
  "/guidelines": "Guidelines",
  "/people": "People",
  "/settings": "Settings",
};

/** Pages that are reached from a tab, which stays marked on them. */
const TAB_OF: Partial<Record<string, keyof typeof LEADS_TABS>> = {
  screening: "/clips",
  prompts: "/clips",
  "compare-drafts": "/quality",
  polish: "/disputes",
  evaluations: "/leaderboard",
  diagnostics: "/leaderboard",
};

export function ProjectTabs({ projectId, isLead }: { projectId: string; isLead: boolean }): ReactNode {
  const name = usePathname().split("/")[3];
  const current = name === undefined ? "" : (TAB_OF[name] ?? `/${name}`);
  return (
    <nav aria-label="Project" className="border-b bg-card">
      <div className="mx-auto flex max-w-6xl gap-4.5 overflow-x-auto px-6">
        {Object.entries(isLead ? LEADS_TABS : EVERYONES_TABS).map(([page, label]) => (
          <Link
            key={page}
            prefetch={false}
            href={`/projects/${projectId}${page}`}
            aria-current={page === current ? "page" : undefined}
            className="border-b-2 border-transparent py-2.5 font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
          >
            {label}
          </Link>
        ))}
      </div>
    </nav>
  );
}
