import { ChevronRight, Inbox } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ArchivedProjects } from "@/components/project/archive";
import { ProjectStarters } from "@/components/project/project-starters";
import { SitePage } from "@/components/shell/site-page";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { EmptyState } from "@/components/ui/states";
import { listArchivedProjects } from "@/lib/pipeline/archive";
import { listProjects } from "@/lib/pipeline/projects";
import { config } from "@/lib/platform/config";
import { protocolById } from "@/lib/protocols/registry";
import { requireViewer } from "./viewer";

export default async function ProjectsPage(): Promise<ReactNode> {
  const viewer = await requireViewer("/");
  const projects = await listProjects(viewer);
  return (
    <SitePage viewer={viewer} title={projects.length > 0 ? "Projects" : "Welcome to Undertone"}>
      {config.onPglite && (
        <Notice tone="warn">
          This runs on PGlite, a built-in database that is for trying Undertone alone: a power cut can lose
          recent work. For a real study, install PostgreSQL and start with a new data folder.
        </Notice>
      )}
      {projects.length > 0 && (
        <ul className="card divide-y overflow-hidden">
          {projects.map(({ id, name, protocol, role }) => (
            <li key={id}>
              <Link
                href={`/projects/${id}`}
                className="flex items-center gap-3 px-5 py-4 -outline-offset-2 hover:bg-well"
              >
                <span className="user-text flex-1 font-medium">{name}</span>
                <span className="text-sm text-muted max-sm:hidden">{protocolById(protocol).name}</span>
                <Badge>{role}</Badge>
                <ChevronRight aria-hidden className="size-4 text-muted" />
              </Link>
            </li>
          ))}
        </ul>
      )}
      {viewer.isAdmin && (
        <ProjectStarters
          sampled={projects.filter(({ isSample }) => isSample).map(({ protocol }) => protocol)}
        />
      )}
      {viewer.isAdmin && <ArchivedProjects projects={await listArchivedProjects(viewer)} />}
      {!viewer.isAdmin && projects.length === 0 && (
        <EmptyState
          icon={Inbox}
          title="You are in no project"
          text="Ask a project's lead for an invitation link."
        />
      )}
    </SitePage>
  );
}
