"use client";

import { CloudOff, UserX } from "lucide-react";
import dynamic from "next/dynamic";
import { useRouter } from "next/navigation";
import {
  type ComponentProps,
  type ComponentType,
  Fragment,
  type ReactNode,
  useEffect,
  useState,
  useSyncExternalStore,
} from "react";
import { hasOwnerLeft, onSignInElsewhere } from "@/lib/client/page-owner";
import { type OpenAssignment, type Opening, type Report, Sitting } from "@/lib/client/sitting";
import type { ShownItem } from "@/lib/pipeline/annotation/shown-item";
import type { ProjectView } from "@/lib/pipeline/projects";
import { protocolById } from "@/lib/protocols/registry";
import { TopBar } from "../shell/top-bar";
import { Button, ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { EmptyState, ErrorNotice, Loading, SignInAgain } from "../ui/states";
import { useLater } from "../ui/use-later";
import type { EmptyQueue } from "./empty-queue";
import { SaveStatus } from "./save-status";

const loadEmptyQueue = (): Promise<{ EmptyQueue: typeof EmptyQueue }> => import("./empty-queue");

const PracticeFeedback = dynamic(async () => (await import("./practice-feedback")).PracticeFeedback);

export interface SittingProps extends Opening {
  userId: string;
  project: ProjectView;
  /** Where to go after a change to submitted answers. */
  backPath: string;
}

/** What the screen for one item is given. */
export interface DeskProps<Shown extends ShownItem> {
  project: ProjectView;
  sitting: Sitting<Shown>;
  open: OpenAssignment<Shown>;
  /** Word about other items. */
  reports: ReactNode;
}

interface Props<Shown extends ShownItem> extends SittingProps {
  /** Rendered for the item on screen and for the one after it, to load whatever they need. */
  Held?: ComponentType<{ clip: Shown }>;
  children: (desk: DeskProps<Shown>) => ReactNode;
}

function ReportNotice<Shown extends ShownItem>({
  sitting,
  report,
}: {
  sitting: Sitting<Shown>;
  report: Report<Shown>;
}): ReactNode {
  const action = (
    <Button small onClick={() => (report.reopens ? sitting.reopen(report) : sitting.dismiss(report))}>
      {report.reopens ? "Go back to it" : "Dismiss"}
    </Button>
  );
  return (
    <Notice tone="warn" actions={action}>
      {report.message}
    </Notice>
  );
}

/** Its code is not loaded while there are clips to show. */
function QueueEnd(props: ComponentProps<typeof EmptyQueue>): ReactNode {
  const loaded = useLater(loadEmptyQueue);
  return loaded ? <loaded.EmptyQueue {...props} /> : <Loading />;
}

function BetweenItems<Shown extends ShownItem>({
  project,
  sitting,
}: Pick<DeskProps<Shown>, "project" | "sitting">): ReactNode {
  const { why, error } = sitting.state;
  const { trouble } = useSyncExternalStore(
    sitting.saving.subscribe,
    sitting.saving.getState,
    sitting.saving.getState,
  );
  if (why) return <QueueEnd project={project} why={why} />;
  if (!error && !trouble) return <Loading />;
  if (!error) {
    return (
      <EmptyState
        icon={CloudOff}
        title="Waiting for the server"
        text={`Your work is kept in this browser. It goes out, and the next ${protocolById(project.protocol).nouns.item} comes, as soon as the server takes it.`}
      />
    );
  }
  return (
    <div className="m-auto flex max-w-xl flex-col items-center gap-4">
      <ErrorNotice error={error} />
      <ButtonLink href={`/projects/${project.id}`}>Back to the project</ButtonLink>
    </div>
  );
}

function OwnerLeft(): ReactNode {
  return (
    <main className="flex h-dvh">
      <EmptyState
        icon={UserX}
        title="This tab’s annotator is no longer signed in"
        text="Their unsent work is kept in this browser, and goes out once they sign in again."
      >
        <SignInAgain />
        <Button small onClick={() => location.reload()}>
          Reload
        </Button>
      </EmptyState>
    </main>
  );
}

/** Item after item, with no page load between them. */
export function SittingScreen<Shown extends ShownItem>({
  userId,
  project,
  reviseItemId,
  assignmentId,
  backPath,
  Held,
  children,
}: Props<Shown>): ReactNode {
  const router = useRouter();
  const [sitting] = useState(() => new Sitting<Shown>(userId, project.id));
  const { current, next, reports, isOver, practised } = useSyncExternalStore(
    sitting.subscribe,
    sitting.getState,
    sitting.getState,
  );
  const ownerLeft = useSyncExternalStore(onSignInElsewhere, hasOwnerLeft, () => false);

  useEffect(() => {
    void sitting.open({ reviseItemId, assignmentId });
    function refresh(): void {
      // What an open editor saves must clash with another tab's change, not replace it unseen.
      if (!document.querySelector("[data-own-keys]")) void sitting.refresh();
    }
    window.addEventListener("focus", refresh);
    return () => {
      window.removeEventListener("focus", refresh);
      sitting.leave();
    };
  }, [sitting, reviseItemId, assignmentId]);

  useEffect(() => {
    if (isOver) router.replace(backPath);
  }, [isOver, router, backPath]);

  // Once the clip that the address names is done with, a reload must not go back to it.
  const hasMovedOn =
    assignmentId !== undefined && current !== undefined && current.assignment.id !== assignmentId;
  useEffect(() => {
    if (hasMovedOn) history.replaceState(null, "", location.pathname);
  }, [hasMovedOn]);

  if (ownerLeft) return <OwnerLeft />;
  const notices = reports.map((report, index) => (
    <ReportNotice key={index} sitting={sitting} report={report} />
  ));
  return (
    <>
      {[current, next].map(
        (open) => open && Held && <Held key={open.assignment.clip.id} clip={open.assignment.clip} />,
      )}
      {practised && (
        <PracticeFeedback
          project={project}
          assignmentId={practised}
          onClose={() => sitting.dismissFeedback()}
        />
      )}
      {current ? (
        <Fragment key={current.assignment.id}>
          {children({ project, sitting, open: current, reports: notices })}
        </Fragment>
      ) : (
        <div className="flex h-dvh flex-col">
          <TopBar project={project} place={<h1 className="font-medium">Annotate</h1>}>
            <SaveStatus saving={sitting.saving} />
          </TopBar>
          <main className="flex flex-1 flex-col gap-1.5 p-3">
            {notices}
            <BetweenItems project={project} sitting={sitting} />
          </main>
        </div>
      )}
    </>
  );
}
