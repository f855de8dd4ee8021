"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import { type ReactNode, useEffect, useRef } from "react";
import type { Tab } from "./project-pages";

export function ProjectTabs({ projectId, tabs }: { projectId: string; tabs: readonly Tab[] }): ReactNode {
  const name = usePathname().split("/")[3];
  const current = name === undefined ? "" : `/${name}`;
  const row = useRef<HTMLDivElement>(null);

  // On a phone the row scrolls, and the page's own tab may lie beyond its edge.
  useEffect(() => {
    const tab = row.current?.querySelector<HTMLElement>("[aria-current]");
    if (tab) row.current?.scrollTo({ left: tab.offsetLeft - (innerWidth - tab.offsetWidth) / 2 });
  }, [current]);

  return (
    <nav aria-label="Project" className="border-b bg-card">
      <div
        ref={row}
        className="mx-auto flex max-w-6xl gap-x-3.5 overflow-x-auto px-6 max-xl:text-sm md:flex-wrap xl:gap-x-4.5"
      >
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
