"use client";

import { ChevronLeft, ChevronRight, CircleCheck, Languages, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted } from "@/lib/formats/count";
import { formatTime } from "@/lib/formats/time";
import type { PolishProgress } from "@/lib/pipeline/polish/progress";
import type { PolishSheet } from "@/lib/pipeline/polish/sheet";
import type { ProjectView } from "@/lib/pipeline/projects";
import { languageName } from "@/lib/protocols/language";
import { shortName } from "../chain/short-name";
import { RunProgress } from "../runs/run-progress";
import { StartRunDialog } from "../runs/start-run-dialog";
import { TopBar } from "../shell/top-bar";
import { Button, ButtonLink, IconButton } from "../ui/button";
import { KeyBar } from "../ui/key-bar";
import { Notice } from "../ui/notice";
import { EmptyState, ErrorNotice, Loaded } from "../ui/states";
import { polishKeys } from "./polish-keys";
import { SuggestionRow } from "./suggestion-row";
import { type Polishing, usePolish } from "./use-polish";

function tally({ counts }: PolishProgress): string {
  const given = Object.entries(counts).filter(([, count]) => count > 0);
  return given.map(([state, count]) => `${count.toLocaleString("en")} ${state}`).join(" · ");
}

function Sheet({ sheet, polishing }: { sheet: PolishSheet; polishing: Polishing }): ReactNode {
  const clips = polishing.progress.data?.clips ?? [];
  const models = new Set(sheet.chains.flatMap(({ suggestions }) => suggestions.map(({ model }) => model)));
  const at = clips.findIndex(({ id }) => id === polishing.itemId);
  return (
    <>
      <div className="flex items-center gap-2">
        <h2 className="user-text text-lg font-semibold tracking-tight">{sheet.clip}</h2>
        <p className="user-text mr-auto text-sm text-muted">suggested by {[...models].join(", ")}</p>
        <IconButton
          icon={Undo2}
          label="Undo"
          shortcut="Ctrl Z"
          disabled={!polishing.canUndo}
          onClick={polishing.undo}
        />
        <IconButton
          icon={ChevronLeft}
          label="Previous clip"
          disabled={at <= 0}
          onClick={() => polishing.turn(-1)}
        />
        <span className="text-sm text-muted tabular-nums">
          {at >= 0 && `Clip ${at + 1} of ${clips.length}`}
        </span>
        <IconButton
          icon={ChevronRight}
          label="Next clip"
          disabled={at === clips.length - 1}
          onClick={() => polishing.turn(1)}
        />
      </div>
      {sheet.chains.map(({ id, summary: { person, span, headline }, suggestions }) => (
        <section key={id} className="card">
          <h3 className="user-text px-4 py-2.5 text-sm font-medium text-muted">
            {[person && shortName(person), span && formatTime(span.start), headline]
              .filter(Boolean)
              .join(" · ") || "No longer verified"}
          </h3>
          <ul>
            {suggestions.map((suggestion) => (
              <SuggestionRow key={suggestion.id} suggestion={suggestion} polishing={polishing} />
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}

interface DeskProps {
  project: ProjectView;
  progress: PolishProgress;
  polishing: Polishing;
  onStart: () => void;
}

function Desk({ project, progress, polishing, onStart }: DeskProps): ReactNode {
  const { run, counts, clips, heldBack } = progress;
  const isDone = clips.length > 0 && counts.pending === heldBack && run?.state !== "active";
  const back = <ButtonLink href={`/projects/${project.id}`}>Back to the project</ButtonLink>;
  return (
    <>
      <RunProgress run={run} />
      {heldBack > 0 && (
        <Notice>
          Held back: {counted(heldBack, "suggestion")} on clips that are in review, or that you have yet to
          annotate.
        </Notice>
      )}
      {polishing.itemId !== undefined && (
        <Loaded query={polishing.sheet}>{(sheet) => <Sheet sheet={sheet} polishing={polishing} />}</Loaded>
      )}
      {isDone && (
        <EmptyState
          icon={CircleCheck}
          title="No suggestion is waiting"
          text="QA pairs whose text has changed need validating again."
        >
          {polishing.itemId === undefined && (
            <Button onClick={() => polishing.turn(1)}>See the decisions</Button>
          )}
          {back}
        </EmptyState>
      )}
      {clips.length === 0 && heldBack === 0 && run?.state !== "active" && (
        <EmptyState
          icon={Languages}
          title={
            run?.state === "finished" && run.done > 0
              ? "The model suggested no change"
              : "Polish or translate"
          }
          text={`A model rewords verified texts in ${languageName(project.settings.answerLanguage)}. You accept or decline each change, and the raw text is kept. Quoted speech is left alone.`}
        >
          <Button variant="primary" onClick={onStart}>
            Choose a model…
          </Button>
          {back}
        </EmptyState>
      )}
    </>
  );
}

export function PolishScreen({ project, isAdmin }: { project: ProjectView; isAdmin: boolean }): ReactNode {
  const polishing = usePolish(project.id);
  const { progress } = polishing;
  const [choosing, setChoosing] = useState(false);
  const choose = (): void => setChoosing(true);

  return (
    <div className="flex h-dvh flex-col">
      <TopBar project={project} place={<h1 className="font-medium">Polish</h1>}>
        <span role="status" className="px-1 text-sm text-muted">
          {progress.data && tally(progress.data)}
        </span>
        <Button disabled={progress.data?.run?.state === "active"} onClick={choose}>
          Polish new texts…
        </Button>
      </TopBar>
      <main className="flex-1 overflow-y-auto">
        <div className="mx-auto flex max-w-5xl flex-col gap-3 px-6 py-5">
          <div className="sticky top-2 z-10 empty:hidden">
            <ErrorNotice error={polishing.error} />
          </div>
          <Loaded query={progress}>
            {(data) => <Desk project={project} progress={data} polishing={polishing} onStart={choose} />}
          </Loaded>
        </div>
      </main>
      <KeyBar groups={polishKeys(polishing)} />
      {choosing && (
        <StartRunDialog
          title={`Polish texts in ${languageName(project.settings.answerLanguage)}`}
          intro="The verified texts that it has not seen are sent to the model, in one call for each chain. Accepting a change reopens the QA pairs that use the text, so polish before validating."
          path={`/projects/${project.id}/polishing`}
          isAdmin={isAdmin}
          onStarted={() => progress.refetch()}
          onClose={() => setChoosing(false)}
        />
      )}
    </div>
  );
}
