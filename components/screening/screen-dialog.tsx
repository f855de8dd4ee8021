"use client";

import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { projectKey } from "@/lib/client/queries";
import { StartRunDialog } from "../runs/start-run-dialog";
import { Switch } from "../ui/switch";

interface Props {
  projectId: string;
  isAdmin: boolean;
  /** Only these. */
  itemIds?: readonly string[];
  onClose: () => void;
}

export function ScreenDialog({ projectId, isAdmin, itemIds, onClose }: Props): ReactNode {
  const client = useQueryClient();
  const [again, setAgain] = useState(itemIds !== undefined);
  return (
    <StartRunDialog
      title="Screen clips"
      intro="A few frames and the subtitles of each clip are sent to the model. Nothing is deleted, and you can overrule it."
      path={`/projects/${projectId}/screening`}
      order={{ again, itemIds }}
      isAdmin={isAdmin}
      onStarted={() => client.invalidateQueries({ queryKey: projectKey(projectId) })}
      onClose={onClose}
    >
      <Switch
        label="Also those that are screened already"
        help="What a model said before is replaced. What people chose stays."
        checked={again}
        onChange={(event) => setAgain(event.target.checked)}
      />
    </StartRunDialog>
  );
}
