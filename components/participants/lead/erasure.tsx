"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Section } from "@/components/shell/section";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Form, TextField } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { ErrorNotice, Loaded } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { counted } from "@/lib/formats/count";
import type { Erasure } from "@/lib/pipeline/erasure/preview";
import { useProjectChange } from "./use-project-change";

const OUT_OF_REACH =
  "Erasure does not reach copies that were downloaded, backups, or what a model’s provider was sent.";

function Preview({ who, rater, erased, releases }: Erasure & { who: string }): ReactNode {
  return (
    <>
      <p>
        <span className="user-text font-mono">{who}</span>
        {who !== rater && <span className="user-text block text-sm text-muted">In exports: {rater}</span>}
      </p>
      <p>This erases:</p>
      <ul className="list-disc ps-5">
        {erased.map((line) => (
          <li key={line} className="user-text">
            {line}
          </li>
        ))}
      </ul>
      {releases.length > 0 && (
        <Notice tone="warn">
          {counted(releases.length, "release")} will be withdrawn, and the files deleted:{" "}
          {releases.join(", ")}.
        </Notice>
      )}
      <p className="text-sm text-muted">It cannot be undone, so pay them first. {OUT_OF_REACH}</p>
    </>
  );
}

export function ErasureDialog({
  projectId,
  who,
  knownAs = who,
  onClose,
}: {
  projectId: string;
  who: string;
  /** What the lead saw them listed as. */
  knownAs?: string;
  onClose: () => void;
}): ReactNode {
  const path = `/projects/${projectId}/erasures`;
  const preview = useQuery({
    queryKey: ["erasure", projectId, who],
    queryFn: () => api<Erasure>("POST", `${path}/preview`, { body: { who } }),
    staleTime: Infinity,
  });
  const erase = useProjectChange(projectId, () =>
    api<Erasure>("POST", path, { body: { who }, patient: true }),
  );
  return (
    <Dialog title={erase.isSuccess ? "Erased" : "Erase a rater’s data"} onClose={onClose}>
      <div className="flex flex-col gap-3">
        {erase.isSuccess ? (
          <Notice tone="good">Their data is gone from this project. {OUT_OF_REACH}</Notice>
        ) : (
          <Loaded query={preview}>{(erasure) => <Preview who={knownAs} {...erasure} />}</Loaded>
        )}
        {erase.isSuccess && erase.data.releases.length > 0 && (
          <p className="user-text">
            Withdrawn: {erase.data.releases.join(", ")}. Freeze a new release, and ask whoever has a copy to
            delete it.
          </p>
        )}
        <ErrorNotice error={erase.error} />
        <DialogActions>
          <Button onClick={onClose}>{erase.isSuccess ? "Done" : "Cancel"}</Button>
          {preview.isSuccess && !erase.isSuccess && (
            <Button variant="danger" busy={erase.isPending} onClick={() => erase.mutate()}>
              Erase for good
            </Button>
          )}
        </DialogActions>
      </div>
    </Dialog>
  );
}

export function ErasureSection({ projectId }: { projectId: string }): ReactNode {
  const [who, setWho] = useState<string>();
  return (
    <Section
      title="Erase on request"
      intro="For any rater without an account, imported ones too. You see what would go before anything does."
    >
      <Form
        className="flex-row! flex-wrap items-end gap-2!"
        onSubmit={(values) => setWho(values.text("who"))}
      >
        <div className="w-96 max-w-full">
          <TextField
            name="who"
            label="Prolific id, rater id, reference or code"
            required
            autoComplete="off"
            maxLength={300}
          />
        </div>
        <Button type="submit" className="h-9">
          See what would go
        </Button>
      </Form>
      {who && <ErasureDialog {...{ projectId, who }} onClose={() => setWho(undefined)} />}
    </Section>
  );
}
