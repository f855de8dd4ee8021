"use client";

import { type ReactNode, useState } from "react";
import type { PromptsView } from "@/lib/pipeline/drafting/prompts";
import { DRAFTING_METHODS } from "@/lib/protocols/prompt-text";
import { Badge } from "../ui/badge";
import { Loaded } from "../ui/states";
import { METHODS } from "./methods";
import { PromptEditor } from "./prompt-editor";
import { usePromptEdits } from "./use-prompt-edits";
import { usePrompts } from "./use-prompts";

interface Props {
  projectId: string;
  userId: string;
}

function Prompts({ projectId, userId, prompts, versions }: Props & PromptsView): ReactNode {
  const [chosen, setChosen] = useState(prompts[0]?.key);
  const [edits, setEdit] = usePromptEdits(`prompts:${userId}:${projectId}`);
  const prompt = prompts.find(({ key }) => key === chosen);
  return (
    <div className="grid items-start gap-5 md:grid-cols-[17rem_1fr]">
      <nav aria-label="Prompts" className="flex flex-col gap-4">
        {DRAFTING_METHODS.map((method) => (
          <div key={method} className="flex flex-col gap-0.5">
            <p className="px-2 text-sm font-semibold">{METHODS[method].name}</p>
            <p className="mb-1 px-2 font-mono text-xs text-muted">{versions[method]}</p>
            {prompts
              .filter((each) => each.method === method)
              .map(({ key, title, own }) => (
                <button
                  key={key}
                  type="button"
                  aria-current={key === chosen}
                  onClick={() => setChosen(key)}
                  className="flex items-center justify-between gap-2 rounded-lg px-2 py-1.5 text-left text-sm hover:bg-ink/5 aria-[current=true]:bg-card aria-[current=true]:font-medium aria-[current=true]:ring aria-[current=true]:ring-edge"
                >
                  {title}
                  {edits[key] ? (
                    <Badge tone="warn">Not saved</Badge>
                  ) : (
                    own && <Badge tone="accent">Changed</Badge>
                  )}
                </button>
              ))}
          </div>
        ))}
      </nav>
      {prompt && (
        <PromptEditor
          key={prompt.key}
          projectId={projectId}
          prompt={prompt}
          edit={edits[prompt.key]}
          onEdit={(edit) => setEdit(prompt.key, edit)}
        />
      )}
    </div>
  );
}

export function PromptsScreen(props: Props): ReactNode {
  return <Loaded query={usePrompts(props.projectId)}>{(view) => <Prompts {...props} {...view} />}</Loaded>;
}
