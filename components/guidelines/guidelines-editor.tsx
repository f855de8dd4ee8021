"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useDeferredValue, useId, useState } from "react";
import { api, ApiError } from "@/lib/client/api";
import type { GuidelinesView } from "@/lib/pipeline/guidelines";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm-dialog";
import { Notice } from "../ui/notice";
import { ErrorNotice, Loaded } from "../ui/states";
import { useUnsaved } from "../ui/use-unsaved";
import { MarkdownView } from "./markdown-view";
import { guidelinesKey, useGuidelines } from "./use-guidelines";

interface UnsavedText {
  text: string;
  /** The version that it was written on. */
  basedOn: number;
}

const PANE = "h-[max(20rem,100dvh-23rem)] rounded-xl p-4";
const SOURCE = `control ${PANE} resize-none font-mono text-sm`;

interface Props {
  projectId: string;
  userId: string;
}

function Source({
  label,
  text,
  onChange,
}: {
  label: string;
  text: string;
  onChange?: (text: string) => void;
}): ReactNode {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="text-sm font-medium">
        {label}
      </label>
      <textarea
        id={id}
        dir="auto"
        value={text}
        readOnly={!onChange}
        onChange={(event) => onChange?.(event.target.value)}
        className={`${SOURCE} read-only:bg-well`}
      />
    </div>
  );
}

function Preview({ text }: { text: string }): ReactNode {
  const id = useId();
  const shown = useDeferredValue(text);
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <h2 id={id} className="text-sm font-medium">
        Preview
      </h2>
      <section aria-labelledby={id} tabIndex={0} className={`card ${PANE} overflow-y-auto`}>
        {shown.trim() === "" ? (
          <p className="text-muted">
            What should people look for? How are hard cases settled? Give examples.
          </p>
        ) : (
          <MarkdownView text={shown} />
        )}
      </section>
    </div>
  );
}

function Editor({ projectId, userId, latest }: Props & { latest: GuidelinesView }): ReactNode {
  const client = useQueryClient();
  const [unsaved, setUnsaved] = useUnsaved<UnsavedText>(
    `guidelines:${userId}:${projectId}`,
    "the guidelines",
  );
  const [discarding, setDiscarding] = useState(false);
  const save = useMutation({
    mutationFn: (body: UnsavedText) =>
      api<GuidelinesView>("PUT", `/projects/${projectId}/guidelines`, { body }),
    onSuccess(saved, sent) {
      client.setQueryData(guidelinesKey(projectId), saved);
      // What was typed while it was on its way is still unsaved.
      setUnsaved((now) => (now && now.text !== sent.text ? { ...now, basedOn: saved.version } : null));
    },
    onError: () => void client.invalidateQueries({ queryKey: guidelinesKey(projectId) }),
  });
  const text = unsaved?.text ?? latest.text;
  const isOvertaken = unsaved !== null && unsaved.basedOn !== latest.version && !save.isPending;
  const wasConflict = save.error instanceof ApiError && save.error.status === 409;

  function change(typed: string): void {
    setUnsaved(typed === latest.text ? null : { text: typed, basedOn: unsaved?.basedOn ?? latest.version });
  }

  return (
    <>
      {isOvertaken && (
        <Notice tone="warn">
          Someone saved version {latest.version} while you were writing. Your text is not saved yet: copy what
          you want from theirs, then save.
        </Notice>
      )}
      <ErrorNotice error={wasConflict ? null : save.error} />
      <div className="grid gap-4 md:grid-cols-2">
        <Source label="Markdown" text={text} onChange={change} />
        {isOvertaken ? (
          <Source label={`Their version ${latest.version}`} text={latest.text} />
        ) : (
          <Preview text={text} />
        )}
      </div>
      <div className="flex items-center gap-3">
        <Button
          variant="primary"
          busy={save.isPending}
          disabled={!unsaved}
          onClick={() => save.mutate({ text, basedOn: latest.version })}
        >
          {isOvertaken ? "Save mine over theirs" : "Save"}
        </Button>
        {unsaved && <Button onClick={() => setDiscarding(true)}>Discard changes…</Button>}
        <span role="status" className="text-sm text-muted">
          {unsaved ? "Not saved" : latest.version > 0 && `Saved as version ${latest.version}`}
        </span>
      </div>
      {discarding && (
        <ConfirmDialog
          title="Discard your changes?"
          intro="The text goes back to the latest saved version."
          verb="Discard"
          onConfirm={() => setUnsaved(null)}
          onClose={() => setDiscarding(false)}
        />
      )}
    </>
  );
}

export function GuidelinesEditor(props: Props): ReactNode {
  return (
    <Loaded query={useGuidelines(props.projectId)}>
      {(latest) => <Editor {...props} latest={latest} />}
    </Loaded>
  );
}
