import type { ReactNode } from "react";
import type { SaveState } from "@/lib/client/save-state";
import type { ProjectView } from "@/lib/pipeline/projects";
import { TopBar } from "../shell/top-bar";
import { Badge } from "../ui/badge";
import { Button, ButtonLink, keepFocus } from "../ui/button";
import { SaveStatus } from "../workbench/save-status";
import type { HandingIn } from "./use-handing-in";
import type { Rating } from "./use-rating";

interface Props {
  project: ProjectView;
  rating: Rating;
  handingIn: HandingIn;
  saving: SaveState;
  goBack: (() => void) | undefined;
}

export function RatingBar({ project, rating, handingIn, saving, goBack }: Props): ReactNode {
  const { kind, clip, progress } = rating.assignment;
  const isCorrection = kind === "revision";
  const place = (
    <>
      <h1 className="max-w-64 truncate font-medium">{clip.key}</h1>
      {isCorrection ? (
        <Badge tone="accent">Correcting submitted answers</Badge>
      ) : (
        <span className="text-sm text-muted">
          {progress.done.toLocaleString("en")} of {progress.total.toLocaleString("en")} done
        </span>
      )}
    </>
  );

  return (
    <TopBar project={project} place={place}>
      <SaveStatus saving={saving} />
      {goBack && (
        <Button variant="quiet" title="Shift B" onClick={goBack}>
          Correct the last
        </Button>
      )}
      <ButtonLink variant="quiet" href={`/projects/${project.id}/work`}>
        My work
      </ButtonLink>
      <Button variant="quiet" title="G" onMouseDown={keepFocus} onClick={() => handingIn.ask("guidelines")}>
        Guidelines
      </Button>
      <Button title="Shift S" onMouseDown={keepFocus} onClick={() => handingIn.ask("skip")}>
        {isCorrection ? "Discard" : "Skip"}
      </Button>
      <Button title="Shift U" onMouseDown={keepFocus} onClick={() => handingIn.ask("unratable")}>
        Cannot be rated
      </Button>
    </TopBar>
  );
}
