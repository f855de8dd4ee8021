"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { type ComponentProps, type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { Assigned } from "@/lib/pipeline/assignment/assign";
import type { ItemRef } from "@/lib/pipeline/overview/item-list";
import type { ItemStage } from "@/lib/pipeline/overview/stages";
import type { Chosen } from "@/lib/pipeline/screening/overrule";
import type { Member } from "@/lib/team/members";
import { AssignDialog } from "../assignment/assign-dialog";
import { DraftDialog } from "../project/draft-dialog";
import { ScreenDialog } from "../screening/screen-dialog";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { ErrorNotice } from "../ui/states";

export type ClipAction = "screen" | "keep" | "screenOut" | "draft" | "open" | "assign" | "retry";

const OPENED: readonly ItemStage[] = ["queued", "in_progress", "in_review", "verified", "unsuitable"];

/** An action is taken on those of the chosen clips that are at one of its stages. */
export const ACTIONS: Readonly<Record<ClipAction, { label: string; stages: readonly ItemStage[] }>> = {
  screen: { label: "Screen…", stages: ["screened_out", "undrafted", ...OPENED] },
  keep: { label: "Keep", stages: ["screened_out", "undrafted", "queued"] },
  screenOut: { label: "Screen out", stages: ["undrafted", "queued"] },
  draft: { label: "Draft…", stages: ["undrafted", "queued"] },
  open: { label: "Open without drafts", stages: ["undrafted"] },
  assign: { label: "Assign…", stages: OPENED },
  retry: { label: "Retry videos", stages: ["failed"] },
};

export function fitFor(action: ClipAction, clips: readonly ItemRef[]): ItemRef[] {
  return clips.filter(({ stage }) => ACTIONS[action].stages.includes(stage));
}

interface Outcome {
  text: string;
  undo?: () => Promise<Outcome>;
}

async function choose(path: string, itemIds: string[], keep: boolean): Promise<Outcome> {
  const send = (body: object): Promise<Chosen> => api("PATCH", `${path}/screening/items`, { body });
  const { before } = await send({ itemIds, keep });
  async function undo(): Promise<Outcome> {
    for (const was of [null, !keep]) {
      const ids = before.filter((choice) => choice.keep === was).map(({ itemId }) => itemId);
      if (ids.length > 0) await send({ itemIds: ids, keep: was });
    }
    return { text: "Undone." };
  }
  return { text: `${counted(before.length, "clip")} ${keep ? "kept" : "screened out"}.`, undo };
}

/** The actions that need no dialog. */
const AT_ONCE: Partial<Record<ClipAction, (path: string, itemIds: string[]) => Promise<Outcome>>> = {
  keep: (path, itemIds) => choose(path, itemIds, true),
  screenOut: (path, itemIds) => choose(path, itemIds, false),
  async open(path, itemIds) {
    const { opened } = await api<{ opened: number }>("POST", `${path}/open`, { body: { itemIds } });
    return { text: `${counted(opened, "clip")} opened to annotators.` };
  },
  async retry(path, itemIds) {
    const { retried } = await api<{ retried: number }>("POST", `${path}/items/retry`, { body: { itemIds } });
    const advice = retried < itemIds.length ? " A video that was never stored has to be imported again." : "";
    return { text: `Trying ${counted(retried, "video")} again.${advice}` };
  },
};

function describeAssigned({ assigned, passedOver }: Assigned): string {
  const reasons = [...new Set(passedOver.map(({ why }) => why))].map((reason) => {
    const count = passedOver.filter(({ why }) => why === reason).length;
    return `${counted(count, "clip")} passed over. ${reason}`;
  });
  return [`${counted(assigned, "clip")} assigned.`, ...reasons].join("\n");
}

function AssignToMember(props: Omit<ComponentProps<typeof AssignDialog>, "members">): ReactNode {
  const { data, error } = useQuery({
    queryKey: projectKey(props.projectId, "members"),
    queryFn: () => api<Member[]>("GET", `/projects/${props.projectId}/members`),
  });
  return data ? <AssignDialog {...props} members={data} /> : <ErrorNotice error={error} />;
}

interface ClipActions {
  act: (action: ClipAction, clips: readonly ItemRef[]) => void;
  isPending: boolean;
  /** What came of the last action, and the dialog of the one in hand. */
  shown: ReactNode;
}

export function useClipActions(projectId: string, isAdmin: boolean, onDone: () => void): ClipActions {
  const client = useQueryClient();
  const [asking, setAsking] = useState<{ action: ClipAction; clips: readonly ItemRef[] }>();
  const work = useMutation({
    mutationFn: (task: () => Promise<Outcome>) => task(),
    onSuccess: onDone,
    onSettled: () => client.invalidateQueries({ queryKey: projectKey(projectId) }),
  });

  function act(action: ClipAction, chosen: readonly ItemRef[]): void {
    const clips = fitFor(action, chosen);
    const itemIds = clips.map(({ id }) => id);
    const atOnce = AT_ONCE[action];
    if (atOnce) work.mutate(() => atOnce(`/projects/${projectId}`, itemIds));
    else setAsking({ action, clips });
  }

  function onAssigned(assigned: Assigned): void {
    setAsking(undefined);
    work.mutate(() => Promise.resolve({ text: describeAssigned(assigned) }));
  }

  const { action, clips = [] } = asking ?? {};
  const itemIds = clips.map(({ id }) => id);
  const dialog = { projectId, onClose: () => setAsking(undefined) };
  const undo = work.data?.undo;
  const undoButton = undo && (
    <Button small onClick={() => work.mutate(undo)}>
      Undo
    </Button>
  );
  const shown = (
    <>
      <ErrorNotice error={work.error} />
      {work.data && <Notice actions={undoButton}>{work.data.text}</Notice>}
      {action === "screen" && <ScreenDialog {...dialog} isAdmin={isAdmin} itemIds={itemIds} />}
      {action === "assign" && <AssignToMember {...dialog} itemIds={itemIds} onDone={onAssigned} />}
      {action === "draft" && (
        <DraftDialog
          {...dialog}
          isAdmin={isAdmin}
          scopes={[
            {
              which: "all",
              itemIds,
              label: `The ${counted(clips.length, "chosen clip")}, replacing any drafts`,
            },
          ]}
          undrafted={fitFor("open", clips).length}
        />
      )}
    </>
  );
  return { act, isPending: work.isPending, shown };
}
