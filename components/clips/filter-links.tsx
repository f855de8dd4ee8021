import Link from "next/link";
import type { ReactNode } from "react";

export interface FilterLink {
  name: string;
  count: number;
  href: string;
  isCurrent: boolean;
}

export function FilterLinks({ label, links }: { label: string; links: readonly FilterLink[] }): ReactNode {
  return (
    <nav aria-label={label} className="flex flex-wrap gap-1 text-sm">
      {links.map(({ name, count, href, isCurrent }) => (
        <Link
          key={name}
          href={href}
          scroll={false}
          prefetch={false}
          aria-current={isCurrent || undefined}
          className="rounded-lg px-3 py-1.5 font-medium text-muted hover:text-ink aria-[current]:bg-ink aria-[current]:text-card"
        >
          {name} <span className="font-normal tabular-nums">{count.toLocaleString("en")}</span>
        </Link>
      ))}
    </nav>
  );
}
