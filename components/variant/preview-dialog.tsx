import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { counted } from "@/lib/formats/count";
import type { PairImpact } from "@/lib/pipeline/variant/remake-pairs";
import type { VariantPreview, VariantRequest } from "@/lib/pipeline/variant/variants";
import { isUsed } from "@/lib/protocols/variant/usage";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { ErrorNotice, Loaded } from "../ui/states";
import { describeUses } from "./editor";

const CHAINS_LISTED = 5;

function PairFigures({ pairs }: { pairs: PairImpact }): ReactNode {
  const figures = [
    ["Approved, and back to validation", pairs.approvedReopened],
    ["Rejected, and back to validation", pairs.rejectedReopened],
    ["Approved, and no longer made", pairs.approvedDropped],
    ["Others no longer made", pairs.dropped - pairs.approvedDropped],
    ["New, to validate", pairs.made],
  ] as const;
  const shown = figures.filter(([, count]) => count > 0);
  if (shown.length === 0)
    return <p className="text-muted">No pair is added or dropped, and no decision is reopened.</p>;
  return (
    <dl className="divide-y">
      {shown.map(([name, count]) => (
        <div key={name} className="flex justify-between gap-4 py-1.5">
          <dt>{name}</dt>
          <dd className="font-medium tabular-nums">{count.toLocaleString("en")}</dd>
        </div>
      ))}
    </dl>
  );
}

function BrokenChains({ broken }: Pick<PairImpact, "broken">): ReactNode {
  if (broken.length === 0) return null;
  const lines = broken.slice(0, CHAINS_LISTED).map(({ chain, message }) => `${chain}: ${message}`);
  const heading = `${counted(broken.length, "verified chain")} would break a rule, and go to Review.`;
  return (
    <Notice tone="warn">
      {[heading, ...lines, ...(broken.length > CHAINS_LISTED ? ["…"] : [])].join("\n")}
    </Notice>
  );
}

function Impact({ changes, pairs }: VariantPreview): ReactNode {
  return (
    <>
      <ul aria-label="Changes" className="divide-y">
        {changes.map(({ text, uses }) => (
          <li key={text} className="flex flex-wrap justify-between gap-x-4 py-1.5">
            <span className="user-text">{text}</span>
            {uses && <span className="text-muted">{isUsed(uses) ? describeUses(uses) : "not in use"}</span>}
          </li>
        ))}
      </ul>
      <div>
        <h3 className="font-semibold">QA pairs</h3>
        <PairFigures pairs={pairs} />
      </div>
      <BrokenChains broken={pairs.broken} />
    </>
  );
}

interface Props {
  projectId: string;
  request: VariantRequest;
  isSaving: boolean;
  saveError: Error | null;
  onSave: () => void;
  onClose: () => void;
}

export function PreviewDialog({
  projectId,
  request,
  isSaving,
  saveError,
  onSave,
  onClose,
}: Props): ReactNode {
  const preview = useQuery({
    queryKey: ["variant preview", projectId, request],
    queryFn: () =>
      api<VariantPreview>("POST", `/projects/${projectId}/variant/preview`, { body: request, patient: true }),
    gcTime: 0,
    staleTime: Infinity,
  });
  return (
    <Dialog wide title="What this changes" onClose={onClose}>
      <div className="flex flex-col gap-4 text-sm">
        <Loaded query={preview}>{(data) => <Impact {...data} />}</Loaded>
        <ErrorNotice error={saveError} />
        {isSaving && (
          <Notice>The pairs are being made again, a clip at a time. People can go on working.</Notice>
        )}
        <DialogActions>
          <Button onClick={onClose}>Back</Button>
          <Button variant="primary" busy={isSaving} disabled={!preview.isSuccess} onClick={onSave}>
            Save
          </Button>
        </DialogActions>
      </div>
    </Dialog>
  );
}
