import { type ReactNode, useEffect, useRef } from "react";
import type { SaveState } from "@/lib/client/save-state";
import type { ProjectView } from "@/lib/pipeline/projects";
import { TopBar } from "../shell/top-bar";
import { Badge } from "../ui/badge";
import { Button, ButtonLink, keepFocus } from "../ui/button";
import { SaveStatus } from "./save-status";
import type { Commands } from "./use-commands";
import type { Desk } from "./use-desk";

interface Props {
  project: ProjectView;
  desk: Desk;
  commands: Commands;
  saving: SaveState;
}

export function DeskBar({
  project,
  desk: { assignment, answers, place },
  commands,
  saving,
}: Props): ReactNode {
  const { kind, clip, progress } = assignment;
  const isRevision = kind === "revision";
  const submitButton = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    if (place.field === null) submitButton.current?.focus();
  }, [place]);

  const where = (
    <>
      <h1 className="max-w-64 truncate font-medium">{clip.key}</h1>
      {isRevision ? (
        <Badge tone="accent">Changing submitted answers</Badge>
      ) : (
        <span
          className="text-sm text-muted max-xl:hidden"
          title="A shared clip counts once for each person on it."
        >
          Team: {progress.done} of {progress.total} done
        </span>
      )}
    </>
  );

  return (
    <TopBar project={project} place={where}>
      <SaveStatus saving={saving} />
      <ButtonLink variant="quiet" prefetch={false} href={`/projects/${project.id}/work`}>
        My work
      </ButtonLink>
      <Button variant="quiet" title="G" onMouseDown={keepFocus} onClick={() => commands.ask("guidelines")}>
        Guidelines
      </Button>
      <Button onClick={() => commands.ask("skip")}>{isRevision ? "Discard" : "Skip"}</Button>
      {answers.unsuitable === null && <Button onClick={commands.markUnsuitable}>Unsuitable clip</Button>}
      <Button ref={submitButton} variant="primary" onClick={commands.submit}>
        {isRevision ? "Submit changes" : "Submit and next"}
      </Button>
    </TopBar>
  );
}
