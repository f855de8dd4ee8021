import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, apiUrl } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { VariantRequest, VariantView } from "@/lib/pipeline/variant/variants";
import { changesIn } from "@/lib/protocols/variant/changes";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { ErrorNotice } from "../ui/states";
import type { Editor } from "./editor";
import { PreviewDialog } from "./preview-dialog";

interface Props {
  projectId: string;
  editor: Editor;
  unsaved: VariantRequest | null;
  setUnsaved: (unsaved: VariantRequest | null) => void;
}

function statusOf({ saved, faults }: Editor, changes: number): string {
  if (faults.length > 0) return `${counted(faults.length, "thing")} to mend before saving`;
  if (changes > 0) return `${counted(changes, "change")}, not saved`;
  return saved.version > 0 ? `Variant ${saved.version} is saved` : "The protocol as it comes";
}

export function SaveBar({ projectId, editor, unsaved, setUnsaved }: Props): ReactNode {
  const { protocol, saved, variant, faults } = editor;
  const queries = useQueryClient();
  const router = useRouter();
  const [isPreviewing, setPreviewing] = useState(false);
  const address = `/projects/${projectId}/variant`;
  const refresh = (): Promise<void> => queries.invalidateQueries({ queryKey: projectKey(projectId) });
  const save = useMutation({
    mutationFn: (body: VariantRequest) => api<VariantView>("PUT", address, { body, patient: true }),
    onSuccess(view, request) {
      queries.setQueryData(projectKey(projectId, "variant"), view);
      if (request === unsaved) setUnsaved(null);
      setPreviewing(false);
      router.refresh();
    },
    onSettled: () => void refresh(),
  });
  const changes = changesIn({ protocol, before: saved.variant, after: variant, usage: saved.usage }).length;
  const isOvertaken = unsaved !== null && unsaved.basedOn !== saved.version && changes > 0;

  function closePreview(): void {
    setPreviewing(false);
    if (!save.isPending) save.reset();
    // The preview may have been refused because someone else has saved.
    void refresh();
  }

  return (
    <div className="card sticky bottom-4 flex flex-col gap-2 px-5 py-3 shadow-lg">
      {isOvertaken && (
        <Notice
          tone="warn"
          actions={
            <Button small onClick={() => setUnsaved({ variant, basedOn: saved.version })}>
              Keep mine
            </Button>
          }
        >
          Someone else saved variant {saved.version} while you were editing. Discard yours to see theirs, or
          keep yours: the preview then shows what it would undo.
        </Notice>
      )}
      {saved.isUnfinished && !isPreviewing && (
        <Notice
          tone="warn"
          actions={
            <Button
              small
              busy={save.isPending}
              onClick={() => save.mutate({ variant: saved.variant, basedOn: saved.version })}
            >
              Finish
            </Button>
          }
        >
          Some QA pairs do not follow variant {saved.version} yet. Exports and releases wait until they do.
        </Notice>
      )}
      {!isPreviewing && <ErrorNotice error={save.error} />}
      <div className="flex flex-wrap items-center gap-3">
        <span role="status" className="grow text-sm text-muted">
          {statusOf(editor, changes)}
        </span>
        {saved.version > 0 && !unsaved && (
          <a href={apiUrl(`${address}/file`)} download="variant.json" className="link text-sm">
            variant.json
          </a>
        )}
        <Button disabled={!unsaved} onClick={() => setUnsaved(null)}>
          Discard
        </Button>
        <Button
          variant="primary"
          disabled={changes === 0 || faults.length > 0 || isOvertaken}
          onClick={() => setPreviewing(true)}
        >
          Preview and save
        </Button>
      </div>
      {isPreviewing && unsaved && (
        <PreviewDialog
          projectId={projectId}
          request={unsaved}
          isSaving={save.isPending}
          saveError={save.error}
          onSave={() => save.mutate(unsaved)}
          onClose={closePreview}
        />
      )}
    </div>
  );
}
