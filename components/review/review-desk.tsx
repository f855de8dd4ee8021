import { useMutation } from "@tanstack/react-query";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { counted } from "@/lib/formats/count";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { CommentView } from "@/lib/pipeline/review/comments";
import type { ReviewPage, ReviewSheet } from "@/lib/pipeline/review/sheet";
import { readPoint } from "@/lib/protocols/review/points";
import { playbackOf } from "../player/held-video";
import { Button, keepFocus } from "../ui/button";
import { KeyBar } from "../ui/key-bar";
import { Notice } from "../ui/notice";
import { ReasonDialog } from "../ui/reason-dialog";
import { ErrorNotice } from "../ui/states";
import { AnswersTable } from "./answers-table";
import { OwnAnswer } from "./own-answer";
import { MergeNotice, PartTabs } from "./part-tabs";
import { ReviewBar } from "./review-bar";
import { CommentDialog, SendBackDialog } from "./review-dialogs";
import { clipKeys, type Commands, pointKeys } from "./review-keys";
import { type Bench, useBench } from "./use-bench";
import { useHiddenNames } from "./use-hidden-names";
import { useReviewClip } from "./use-review-clip";

const LEAVING_OUT = {
  title: "Leave this out",
  intro: "It will yield no QA pairs. Why?",
  verb: "Leave out",
  reasons: ["The clip does not show it", "It is too ambiguous", "It repeats another chain"],
};

function Heading({ bench: { rows, part, isOpen, obstacle } }: { bench: Bench }): ReactNode {
  const differing = isOpen
    ? part.disputed.length
    : rows.filter(({ differs, field }) => differs && field).length;
  const settled = part.disputed.length - part.unsettled.length;
  const ready = part.isDone ? "verified" : obstacle ? `${settled} settled` : "ready to verify";
  return (
    <h2 className="shrink-0 px-3 pt-2.5 font-semibold">
      {differing === 0 ? "No differences" : counted(differing, "difference")}
      {isOpen && <span className="font-normal text-muted"> · {ready}</span>}
    </h2>
  );
}

export interface DeskProps {
  project: ProjectView;
  viewerId: string;
  page: ReviewPage;
  sheet: ReviewSheet;
  firstPart: string | undefined;
  notice: ReactNode;
  /** Under the answers. */
  children: ReactNode;
  onComments: (comments: CommentView[]) => void;
  /** `did` says what became of this clip. */
  onLeave: (did?: string) => void;
  onReload: (part: string) => void;
}

/** The clip beside everyone's answers on it. */
export function ReviewDesk(props: DeskProps): ReactNode {
  const { project, viewerId, page, sheet, firstPart, onComments, onLeave, onReload } = props;
  const bench = useBench({ project, sheet, firstPart, onSettled: () => onLeave("is settled") });
  const { row, part, isOpen, rulings } = bench;
  const { clip } = sheet;
  const video = useReviewClip(bench);
  const names = useHiddenNames(sheet.columns);
  const [asking, setAsking] = useState<"comment" | "send back" | "leave out">();
  const [writingOn, setWritingOn] = useState<string>();
  const close = (): void => setAsking(undefined);
  const uncomment = useMutation({
    mutationFn: (id: string) => api<CommentView[]>("DELETE", `/items/${clip.id}/comments/${id}`),
    onSuccess: onComments,
  });

  const commands: Commands = {
    viewerId,
    write: () => isOpen && setWritingOn(row?.point),
    leaveOut() {
      if (row?.field) bench.take(row, null);
      else if (isOpen && row && ["kept", "suitable"].includes(readPoint(row.point).topic))
        setAsking("leave out");
    },
    comment: () => row?.field && setAsking("comment"),
    removeComment: uncomment.mutate,
    sendBack: () =>
      isOpen && sheet.columns.some(({ canBeSentBack }) => canBeSentBack) && setAsking("send back"),
    toggleNames: names.toggle,
    nextClip: () => page.nextItemId && onLeave(),
  };

  const editor = row?.field && row.point === writingOn && (
    <OwnAnswer
      field={row.field}
      initial={row.result ?? row.cells.find((cell) => cell?.value)?.value ?? undefined}
      context={bench.context}
      playback={playbackOf(clip)}
      onSave={(value) => {
        setWritingOn(undefined);
        bench.take(row, value);
      }}
      onCancel={() => setWritingOn(undefined)}
    />
  );

  return (
    <>
      <ReviewBar
        {...{ project, page, bench, commands }}
        hidesNames={names.hidden}
        onReopened={() => onReload(part.id)}
      />
      <main className="grid min-h-0 flex-1 grid-cols-1 gap-3 px-3 py-2 lg:grid-cols-[minmax(0,40fr)_minmax(0,60fr)]">
        {video.pane}
        <div className="flex min-h-0 flex-col gap-2">
          {props.notice}
          {sheet.state === "waiting" && (
            <Notice>
              Someone’s answers on this clip are still to come. It can be settled once they are in.
            </Notice>
          )}
          <ErrorNotice error={rulings.error ?? uncomment.error} onRetry={() => onReload(part.id)} />
          <PartTabs bench={bench} />
          <MergeNotice bench={bench} />
          <section aria-label="Answers" className="card flex min-h-0 flex-col overflow-hidden">
            <Heading bench={bench} />
            <div tabIndex={0} className="min-h-0 overflow-auto -outline-offset-2">
              <AnswersTable bench={bench} nameOf={names.nameOf} commands={commands} editor={editor} />
            </div>
            {(bench.folded > 0 || bench.showsAll) && (
              <Button
                variant="quiet"
                aria-expanded={bench.showsAll}
                className="justify-start! rounded-none! border-t-line! font-normal"
                onMouseDown={keepFocus}
                onClick={bench.toggleAll}
              >
                {bench.showsAll ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
                {bench.showsAll ? "Fold the fields that agree" : `${bench.folded} more on which all agree`}
              </Button>
            )}
          </section>
          {props.children}
        </div>
      </main>
      <KeyBar
        groups={{
          "The field": pointKeys(bench, commands),
          "The clip": clipKeys(bench, commands),
          "The video": video.keys,
        }}
      />
      {asking === "leave out" && row && (
        <ReasonDialog {...LEAVING_OUT} onChoose={(reason) => bench.take(row, reason)} onClose={close} />
      )}
      {asking === "comment" && row?.field && (
        <CommentDialog
          itemId={clip.id}
          episodeId={part.id}
          field={row.field}
          onAdded={onComments}
          onClose={close}
        />
      )}
      {asking === "send back" && (
        <SendBackDialog
          sheet={sheet}
          nameOf={names.nameOf}
          onSent={() => onLeave("was sent back")}
          onClose={close}
        />
      )}
    </>
  );
}
