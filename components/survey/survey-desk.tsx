"use client";

import { type ReactNode, useState } from "react";
import type { TextView } from "@/lib/pipeline/annotation/shown-item";
import { protocolById } from "@/lib/protocols/registry";
import { TopBar } from "../shell/top-bar";
import { Badge } from "../ui/badge";
import { Button, ButtonLink } from "../ui/button";
import { useLater } from "../ui/use-later";
import { Refusal } from "../workbench/refusal";
import { SaveStatus } from "../workbench/save-status";
import { type DeskProps, type SittingProps, SittingScreen } from "../workbench/sitting-screen";
import { SkipDialog } from "../workbench/skip-dialog";
import { SurveyForm } from "./survey-form";

const loadGuidelines = (): Promise<typeof import("../guidelines/guidelines-dialog")> =>
  import("../guidelines/guidelines-dialog");

const SKIP_REASONS = [
  "I do not understand its language",
  "I know who wrote it",
  "I would rather not read it",
  "It says too little to go on",
];

function Desk({ project, sitting, open, reports }: DeskProps<TextView>): ReactNode {
  const { kind, clip, progress } = open.assignment;
  const isRevision = kind === "revision";
  const [asking, ask] = useState<"skip" | "guidelines">();
  const guidelines = useLater(loadGuidelines);
  const onClose = (): void => ask(undefined);

  return (
    <>
      <TopBar project={project} place={<h1 className="max-w-56 truncate font-medium">{clip.key}</h1>}>
        {isRevision ? (
          <Badge tone="accent">Changing submitted answers</Badge>
        ) : (
          <span className="text-sm text-muted max-sm:hidden">
            {progress.done} of {progress.total} done
          </span>
        )}
        <ButtonLink variant="quiet" href={`/projects/${project.id}/work`}>
          My work
        </ButtonLink>
        <Button variant="quiet" onClick={() => ask("guidelines")}>
          Guidelines
        </Button>
        <Button onClick={() => ask("skip")}>{isRevision ? "Discard" : "Skip"}</Button>
      </TopBar>
      <main className="mx-auto flex max-w-6xl flex-col gap-3 px-3 pt-3 sm:px-6 sm:pt-6">
        {reports}
        <SurveyForm
          open={open}
          status={<SaveStatus saving={sitting.saving} />}
          notices={<Refusal sheet={open.sheet} sitting={sitting} />}
          submitLabel={isRevision ? "Submit changes" : "Submit"}
          onSubmit={() => void sitting.finish({ type: "submit" })}
        />
      </main>
      {asking === "skip" && (
        <SkipDialog
          noun={protocolById(project.protocol).nouns.item}
          reasons={SKIP_REASONS}
          onSkip={(reason) => void sitting.finish({ type: "skip", reason })}
          {...{ isRevision, onClose }}
        />
      )}
      {asking === "guidelines" && guidelines && <guidelines.GuidelinesDialog {...{ project, onClose }} />}
    </>
  );
}

/** A member's queue of texts. */
export function SurveyDesk(props: SittingProps): ReactNode {
  return <SittingScreen<TextView> {...props}>{(desk) => <Desk {...desk} />}</SittingScreen>;
}
