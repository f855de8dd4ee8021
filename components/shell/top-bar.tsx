import Link from "next/link";
import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import { Logo } from "./logo";
import { ThemeSwitch } from "./theme-switch";

interface Props {
  project?: ProjectView;
  /** Where in the project one is. */
  place?: ReactNode;
  children?: ReactNode;
}

export function TopBar({ project, place, children }: Props): ReactNode {
  return (
    <header className="isolate flex min-h-12 shrink-0 flex-wrap items-center gap-x-2.5 gap-y-1 border-b bg-card px-4 py-1">
      <Logo />
      {project && (
        <>
          <Slash />
          <Link
            href={`/projects/${project.id}`}
            className="max-w-56 truncate rounded text-muted hover:text-ink"
          >
            {project.name}
          </Link>
        </>
      )}
      {place && (
        <>
          <Slash />
          {place}
        </>
      )}
      <div className="ml-auto flex flex-wrap items-center gap-1 sm:gap-2">
        {children}
        <ThemeSwitch />
      </div>
    </header>
  );
}

function Slash(): ReactNode {
  return (
    <span aria-hidden className="text-edge">
      /
    </span>
  );
}
