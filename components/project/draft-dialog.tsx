"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey, useModels } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { ModelChoice } from "@/lib/pipeline/models/models";
import { DraftForm, type DraftScope } from "../drafting/draft-form";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { ErrorNotice, Loaded } from "../ui/states";

export type { DraftScope };

interface Props {
  projectId: string;
  isAdmin: boolean;
  /** The first is chosen at the start. */
  scopes: readonly DraftScope[];
  /** How many of these clips have no drafts, and so could be opened without. */
  undrafted: number;
  onClose: () => void;
}

function NoModel({ projectId, isAdmin }: Pick<Props, "projectId" | "isAdmin">): ReactNode {
  return (
    <Notice>
      No model is set up.{" "}
      {isAdmin ? (
        <Link href="/models" className="link">
          Set one up
        </Link>
      ) : (
        "Ask an admin to set one up"
      )}
      ,{" "}
      <Link href={`/projects/${projectId}/import`} className="link">
        import drafts
      </Link>{" "}
      made elsewhere, or annotate from nothing.
    </Notice>
  );
}

export function DraftDialog({ projectId, isAdmin, scopes, undrafted, onClose }: Props): ReactNode {
  const client = useQueryClient();
  const models = useModels<ModelChoice>();

  async function finish(): Promise<void> {
    await client.invalidateQueries({ queryKey: projectKey(projectId) });
    onClose();
  }

  const open = useMutation({
    mutationFn: () => api("POST", `/projects/${projectId}/open`, { body: { itemIds: scopes[0]?.itemIds } }),
    onSuccess: finish,
  });
  const openButton = undrafted > 0 && (
    <Button busy={open.isPending} onClick={() => open.mutate()}>
      Open {counted(undrafted, "clip")} without drafts
    </Button>
  );

  return (
    <Dialog
      title="Draft chains"
      intro="Frames and subtitles are sent to the model. Clips that people have begun are left alone."
      wide
      onClose={onClose}
    >
      <div className="flex flex-col gap-3.5">
        <ErrorNotice error={open.error} />
        <Loaded query={models}>
          {(choices) =>
            choices.length === 0 ? (
              <>
                <NoModel projectId={projectId} isAdmin={isAdmin} />
                <DialogActions>{openButton}</DialogActions>
              </>
            ) : (
              <DraftForm projectId={projectId} models={choices} scopes={scopes} onStarted={finish}>
                {openButton}
              </DraftForm>
            )
          }
        </Loaded>
      </div>
    </Dialog>
  );
}
