import { useMutation, useQueryClient } from "@tanstack/react-query";
import clsx from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";
import { api } from "@/lib/client/api";
import type { PromptsView, PromptView } from "@/lib/pipeline/drafting/prompts";
import { placeholdersIn, promptFaults, type PromptText, samePrompt } from "@/lib/protocols/prompt-text";
import { Section } from "../shell/section";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { ErrorNotice } from "../ui/states";
import type { PromptEdit } from "./use-prompt-edits";
import { promptsKey } from "./use-prompts";

interface Props {
  projectId: string;
  prompt: PromptView;
  edit: PromptEdit | undefined;
  onEdit: (edit: PromptEdit | undefined) => void;
}

function Part({
  label,
  hint,
  ...rest
}: { label: string; hint: string } & ComponentProps<"textarea">): ReactNode {
  const id = useId();
  return (
    <div className="flex flex-col gap-1">
      <p className="text-sm">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>{" "}
        <span className="text-xs text-muted">{hint}</span>
      </p>
      <textarea id={id} dir="auto" spellCheck={false} {...rest} className="control p-3 font-mono text-xs" />
    </div>
  );
}

function Placeholders({ prompt, text }: { prompt: PromptView; text: PromptText }): ReactNode {
  const used = placeholdersIn(text);
  return (
    <dl aria-label="Placeholders" className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-0.5 text-xs">
      {prompt.placeholders.map(({ name, help, optional }) => (
        <div key={name} className="contents">
          <dt className={clsx("font-mono", !optional && !used.has(name) && "text-bad")}>{`{{${name}}}`}</dt>
          <dd className="text-muted">
            {help} {optional && "May be left out."}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Earlier({
  prompt,
  onChoose,
}: {
  prompt: PromptView;
  onChoose: (text: PromptText) => void;
}): ReactNode {
  if (prompt.earlier.length === 0) return null;
  return (
    <details className="text-sm">
      <summary className="py-1 font-medium">Earlier texts</summary>
      <ul className="flex flex-col gap-1">
        {prompt.earlier.map(({ revision, at, text }) => (
          <li key={revision} className="flex items-center gap-2">
            <Button small onClick={() => onChoose(text)}>
              Load revision {revision}
            </Button>
            <span className="text-xs text-muted">{new Date(at).toLocaleString()}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}

export function PromptEditor({ projectId, prompt, edit, onEdit }: Props): ReactNode {
  const client = useQueryClient();
  const queryKey = promptsKey(projectId);
  const save = useMutation({
    mutationFn: (text: PromptText | null) =>
      api<PromptsView>("PUT", `/projects/${projectId}/prompts/${prompt.key}`, {
        body: { text, basedOn: prompt.revision },
      }),
    onSuccess(saved) {
      client.setQueryData(queryKey, saved);
      onEdit(undefined);
    },
    onError: () => void client.invalidateQueries({ queryKey }),
  });
  const stored = prompt.own ?? prompt.builtIn;
  const text = edit?.text ?? stored;
  const faults = promptFaults(prompt, text);
  const isOvertaken = edit !== undefined && edit.basedOn !== prompt.revision && !save.isPending;

  function change(changes: Partial<PromptText>): void {
    const typed = { ...text, ...changes };
    onEdit(
      samePrompt(typed, stored) ? undefined : { text: typed, basedOn: edit?.basedOn ?? prompt.revision },
    );
  }

  return (
    <Section title={prompt.title} intro={prompt.help}>
      <Part
        label="Instructions"
        hint="Sent as the system message."
        rows={14}
        readOnly={save.isPending}
        value={text.instructions}
        onChange={({ target }) => change({ instructions: target.value })}
      />
      <Part
        label="Material"
        hint="Sent after any frames."
        rows={7}
        readOnly={save.isPending}
        value={text.material}
        onChange={({ target }) => change({ material: target.value })}
      />
      <Placeholders prompt={prompt} text={text} />
      {faults.length > 0 && <Notice tone="warn">{faults.join("\n")}</Notice>}
      {isOvertaken && (
        <Notice tone="warn">
          Someone changed this prompt while you were writing. If you save yours, theirs is kept among the
          earlier texts.
        </Notice>
      )}
      <ErrorNotice error={save.error} />
      <div className="flex flex-wrap items-center gap-2">
        <Button
          variant="primary"
          busy={save.isPending}
          disabled={!edit || faults.length > 0}
          onClick={() => save.mutate(text)}
        >
          {isOvertaken ? "Save mine over theirs" : "Save"}
        </Button>
        {edit && <Button onClick={() => onEdit(undefined)}>Discard changes</Button>}
        {prompt.own && !edit && (
          <Button disabled={save.isPending} onClick={() => save.mutate(null)}>
            Reset to built-in
          </Button>
        )}
        <span role="status" className="text-sm text-muted">
          {!edit &&
            (prompt.own ? `This project's own text, revision ${prompt.revision}` : "The built-in text")}
        </span>
      </div>
      <Earlier prompt={prompt} onChoose={change} />
    </Section>
  );
}
