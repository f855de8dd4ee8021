"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import type { Tab } from "./project-pages";

export function ProjectTabs({ projectId, tabs }: { projectId: string; tabs: readonly Tab[] }): ReactNode {
  const name = usePathname().split("/")[3];
  const current = name === undefined ? "" : `/${name}`;
  return (
    <nav aria-label="Project" className="border-b bg-card">
      <div className="mx-auto flex max-w-6xl gap-4.5 overflow-x-auto px-6">
        {tabs.map(({ page, label, under = [] }) => (
          <Link
            key={page}
            prefetch={false}
            href={`/projects/${projectId}${page}`}
            aria-current={[page, ...under].includes(current) ? "page" : undefined}
            className="border-b-2 border-transparent py-2.5 font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
          >
            {label}
          </Link>
        ))}
      </div>
    </nav>
  );
}
