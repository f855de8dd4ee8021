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

export function ProjectTabs({ projectId, isLead }: { projectId: string; isLead: boolean }): ReactNode {
  const pathname = usePathname();
  return (
    <nav aria-label="Project" className="border-b bg-card">
      <div className="mx-auto flex max-w-6xl gap-5 overflow-x-auto px-6">
        {Object.entries(isLead ? LEADS_TABS : EVERYONES_TABS).map(([page, name]) => (
          <Link
            key={page}
            href={`/projects/${projectId}${page}`}
            aria-current={pathname === `/projects/${projectId}${page}` ? "page" : undefined}
            className="border-b-2 border-transparent py-2.5 font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
          >
            {name}
          </Link>
        ))}
      </div>
    </nav>
  );
}
