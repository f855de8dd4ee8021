"use client";

import clsx from "clsx";
import { FolderUp } from "lucide-react";
import { type DragEvent, type ReactNode, useEffect, useRef, useState, useSyncExternalStore } from "react";
import { filesOfDrop, filesOfInput } from "@/lib/client/chosen-files";
import { Uploads } from "@/lib/client/uploads";
import { counted } from "@/lib/formats/count";
import { describeProblem } from "@/lib/formats/problem";
import { Button, ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { EmptyState } from "../ui/states";
import { UploadList } from "./upload-list";

interface ChooserProps {
  folder?: boolean;
  disabled: boolean;
  onChoose: (files: Map<string, File>) => void;
}

function Chooser({ folder, disabled, onChoose }: ChooserProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        variant={folder ? "plain" : "primary"}
        disabled={disabled}
        onClick={() => input.current?.click()}
      >
        {folder ? "Choose a folder" : "Choose files"}
      </Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        {...(folder && { webkitdirectory: "" })}
        onChange={({ target }) => {
          onChoose(filesOfInput(target.files));
          target.value = "";
        }}
      />
    </>
  );
}

export function ImportForm({ projectId }: { projectId: string }): ReactNode {
  const [queue] = useState(() => new Uploads(projectId));
  const { uploads, passedOver } = useSyncExternalStore(queue.subscribe, queue.getState, queue.getState);
  const [over, setOver] = useState(false);
  const [unreadable, setUnreadable] = useState(false);
  const done = uploads.filter(({ state }) => state === "done").length;
  const failed = uploads.filter(({ state }) => state === "failed").length;
  const busy = done + failed < uploads.length;

  useEffect(() => {
    function askFirst(event: BeforeUnloadEvent): void {
      if (queue.isBusy) event.preventDefault();
    }
    window.addEventListener("beforeunload", askFirst);
    return () => window.removeEventListener("beforeunload", askFirst);
  }, [queue]);

  function start(files: Map<string, File>): void {
    setUnreadable(false);
    if (files.size > 0 && !queue.isBusy) void queue.start(files);
  }

  function onDrag(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === "dragover" && !busy);
    if (event.type === "drop") filesOfDrop(event.dataTransfer).then(start, () => setUnreadable(true));
  }

  return (
    <>
      <div
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
        className={clsx("card border-2 border-dashed", over ? "border-accent bg-accent-soft" : "border-edge")}
      >
        <EmptyState
          icon={FolderUp}
          title="Drop files or a folder here"
          text="Videos, with subtitles of the same name beside them (dinner.mp4, dinner.en.srt), and any drafts as a .jsonl file of chains."
        >
          <Chooser disabled={busy} onChoose={start} />
          <Chooser folder disabled={busy} onChoose={start} />
        </EmptyState>
      </div>
      {unreadable && (
        <Notice tone="bad">The browser could not read what was dropped. Use one of the buttons.</Notice>
      )}
      {passedOver.map((problem, index) => (
        <Notice key={index} tone={problem.severity === "error" ? "bad" : "warn"}>
          {describeProblem(problem)}
        </Notice>
      ))}
      {uploads.length > 0 && (
        <section aria-label="Import" className="card">
          <div className="flex min-h-14 flex-wrap items-center gap-2 px-4">
            <h2 role="status" className="mr-auto font-medium">
              {busy ? "Importing" : "Finished"}: {done} of {counted(uploads.length, "file")} read
              {failed > 0 && `, ${failed} not`}
            </h2>
            {!busy && failed > 0 && <Button onClick={() => void queue.retryFailed()}>Try those again</Button>}
            {!busy && done > 0 && (
              <ButtonLink variant="primary" href={`/projects/${projectId}`}>
                Continue
              </ButtonLink>
            )}
          </div>
          <UploadList uploads={uploads} />
        </section>
      )}
    </>
  );
}
