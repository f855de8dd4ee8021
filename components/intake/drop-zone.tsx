import clsx from "clsx";
import { FolderUp } from "lucide-react";
import { type DragEvent, type ReactNode, useRef, useState } from "react";
import { filesOfDrop, filesOfInput } from "@/lib/client/intake/chosen-files";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { EmptyState } from "../ui/states";

type OnChoose = (files: Map<string, File>) => void;

function Chooser({
  folder,
  primary,
  onChoose,
}: {
  folder?: boolean;
  primary?: boolean;
  onChoose: OnChoose;
}): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button variant={primary ? "primary" : "plain"} onClick={() => input.current?.click()}>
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

const CLIP_FILES =
  "Videos, with subtitles of the same name (dinner.mp4, dinner.en.srt). A manifest.csv can give ids, metadata and stretches to cut, and a file of chains can give drafts.";

interface Props {
  hint?: string;
  /** Which files belong here. */
  takes?: string;
  onChoose: OnChoose;
}

/** With a `hint` it is one line high, to leave room for what has been chosen. */
export function DropZone({ hint, takes = CLIP_FILES, onChoose }: Props): ReactNode {
  const [over, setOver] = useState(false);
  const [unreadable, setUnreadable] = useState(false);

  function choose(files: Map<string, File>): void {
    setUnreadable(false);
    onChoose(files);
  }

  function onDrag(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") filesOfDrop(event.dataTransfer).then(choose, () => setUnreadable(true));
  }

  const choosers = (
    <>
      <Chooser primary={!hint} onChoose={choose} />
      <Chooser folder onChoose={choose} />
    </>
  );
  return (
    <>
      <div
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
        className={clsx("card border-2 border-dashed", over ? "border-accent bg-accent-soft" : "border-edge")}
      >
        {hint ? (
          <div className="flex flex-wrap items-center gap-2 px-4 py-3">
            <FolderUp aria-hidden className="size-4 text-muted" />
            <p className="mr-auto text-sm text-muted">{hint}</p>
            {choosers}
          </div>
        ) : (
          <EmptyState icon={FolderUp} title="Drop files or a folder here" text={takes}>
            {choosers}
          </EmptyState>
        )}
      </div>
      {unreadable && (
        <Notice tone="bad">The browser could not read what was dropped. Use one of the buttons.</Notice>
      )}
    </>
  );
}
