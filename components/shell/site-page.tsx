import { CircleUser } from "lucide-react";
import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { Actor } from "@/lib/team/access";
import { SignOutButton } from "../account/sign-out-button";
import { ButtonLink } from "../ui/button";
import { tabsOf } from "./project-pages";
import { ProjectTabs } from "./project-tabs";
import { TopBar } from "./top-bar";

interface Props {
  viewer: Actor;
  project?: ProjectView;
  title: string;
  intro?: string;
  children: ReactNode;
}

/** The frame of every page but the two full-screen ones. */
export function SitePage({ viewer, project, title, intro, children }: Props): ReactNode {
  return (
    <>
      <TopBar project={project}>
        {viewer.isAdmin && (
          <>
            <ButtonLink href="/models" variant="quiet">
              Models
            </ButtonLink>
            <ButtonLink href="/users" variant="quiet">
              Accounts
            </ButtonLink>
          </>
        )}
        <ButtonLink href="/account" variant="quiet" title="Your account">
          <CircleUser aria-hidden />
          <span className="max-w-40 truncate max-sm:sr-only">{viewer.name}</span>
        </ButtonLink>
        <SignOutButton />
      </TopBar>
      {project && <ProjectTabs projectId={project.id} tabs={tabsOf(project)} />}
      <main className="mx-auto flex max-w-6xl flex-col gap-5 px-6 py-8">
        <div>
          <h1 className="user-text text-2xl font-semibold tracking-tight">{title}</h1>
          {intro && <p className="mt-1 text-muted">{intro}</p>}
        </div>
        {children}
      </main>
    </>
  );
}
