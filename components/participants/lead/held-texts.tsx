import { type ReactNode, useState } from "react";
import { Section } from "@/components/shell/section";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { counted } from "@/lib/formats/count";
import type { RollEntry } from "@/lib/pipeline/participants/roll";
import { useProjectChange } from "./use-project-change";

const PAGE_SIZE = 5;

interface Props {
  projectId: string;
  noun: string;
  held: readonly RollEntry[];
}

/** Texts are read here, apart from their authors' answers, so that a lead can still observe them. */
export function HeldTexts({ projectId, noun, held }: Props): ReactNode {
  const [shown, setShown] = useState(PAGE_SIZE);
  const open = useProjectChange(projectId, (itemId: string) =>
    api("POST", `/projects/${projectId}/open`, { body: { itemIds: [itemId] } }),
  );
  if (held.length === 0) return null;
  return (
    <Section
      title={`${counted(held.length, noun)} to read`}
      intro="Observers get none of these until you offer it here, or open it on the overview."
    >
      <ErrorNotice error={open.error} />
      <ul>
        {held.slice(0, shown).map(
          ({ item, reference, prolificId }) =>
            item && (
              <li key={item.id} className="flex flex-wrap items-start gap-x-6 gap-y-2 border-t py-3">
                <div className="min-w-60 flex-1">
                  <p className="font-mono text-xs text-muted">{prolificId ?? reference}</p>
                  <p className="user-text">{item.heldText}</p>
                </div>
                <Button disabled={open.isPending} onClick={() => open.mutate(item.id)}>
                  Offer to observers
                </Button>
              </li>
            ),
        )}
      </ul>
      {held.length > shown && (
        <Button className="self-start" onClick={() => setShown(shown + PAGE_SIZE)}>
          Show more
        </Button>
      )}
    </Section>
  );
}
