"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey, useModels } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { DraftingOrder } from "@/lib/pipeline/drafting/start-drafting";
import type { ModelChoice } from "@/lib/pipeline/models/models";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Form, type FormValues, SelectField } from "../ui/form";
import { Notice } from "../ui/notice";
import { ErrorNotice, Loaded } from "../ui/states";

export interface DraftScope extends Pick<DraftingOrder, "which" | "itemIds"> {
  label: string;
}

interface Props {
  projectId: string;
  isAdmin: boolean;
  /** The first is chosen at the start. */
  scopes: readonly DraftScope[];
  /** How many of these clips have no drafts, and so could be opened without. */
  undrafted: number;
  onClose: () => void;
}

function NoModel({ isAdmin }: { isAdmin: boolean }): ReactNode {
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
      , import drafts made elsewhere, or annotate from nothing.
    </Notice>
  );
}

export function DraftDialog({ projectId, isAdmin, scopes, undrafted, onClose }: Props): ReactNode {
  const client = useQueryClient();
  const models = useModels<ModelChoice>();
  const start = useMutation({
    mutationFn: ({ path, body }: { path: string; body: object }) =>
      api("POST", `/projects/${projectId}/${path}`, { body }),
    async onSuccess() {
      await client.invalidateQueries({ queryKey: projectKey(projectId) });
      onClose();
    },
  });

  function draft(values: FormValues): void {
    const { which, itemIds } = scopes[Number(values.text("scope"))] ?? {};
    start.mutate({ path: "drafting", body: { modelId: values.text("modelId"), which, itemIds } });
  }

  return (
    <Dialog
      title="Draft chains"
      intro="Frames and subtitles are sent to the model. Clips that people have begun are left alone."
      onClose={onClose}
    >
      <Loaded query={models}>
        {(choices) => (
          <Form onSubmit={draft}>
            {choices.length === 0 ? (
              <NoModel isAdmin={isAdmin} />
            ) : (
              <>
                <SelectField name="modelId" label="Model">
                  {choices.map(({ id, name, frameCount }) => (
                    <option key={id} value={id}>
                      {name} · {counted(frameCount, "frame")} a clip
                    </option>
                  ))}
                </SelectField>
                <SelectField name="scope" label="Clips">
                  {scopes.map(({ label }, index) => (
                    <option key={label} value={index}>
                      {label}
                    </option>
                  ))}
                </SelectField>
              </>
            )}
            <ErrorNotice error={start.error} />
            <DialogActions>
              {undrafted > 0 && (
                <Button
                  disabled={start.isPending}
                  onClick={() => start.mutate({ path: "open", body: { itemIds: scopes[0]?.itemIds } })}
                >
                  Open {counted(undrafted, "clip")} without drafts
                </Button>
              )}
              {choices.length > 0 && (
                <Button type="submit" variant="primary" busy={start.isPending}>
                  Start drafting
                </Button>
              )}
            </DialogActions>
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}
