"use client";

import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import type { DraftingOrder } from "@/lib/pipeline/drafting/order";
import type { ModelChoice } from "@/lib/pipeline/models/models";
import { DRAFTING_METHODS, type DraftingMethod } from "@/lib/protocols/prompt-text";
import { RunEstimate, useEstimate } from "../runs/run-estimate";
import { Button } from "../ui/button";
import { DialogActions } from "../ui/dialog";
import { Form, SelectField, TextField } from "../ui/form";
import { ErrorNotice } from "../ui/states";
import { Switch } from "../ui/switch";
import { METHODS } from "./methods";
import { EffortSelect, ModelOptions, StageFields } from "./stage-fields";
import { usePrompts } from "./use-prompts";

export interface DraftScope extends Pick<DraftingOrder, "which" | "itemIds"> {
  label: string;
}

interface Props {
  projectId: string;
  models: readonly ModelChoice[];
  scopes: readonly DraftScope[];
  onStarted: () => Promise<void>;
  /** Buttons to go before the one that starts. */
  children: ReactNode;
}

function MethodChoice({
  value,
  onChange,
}: {
  value: DraftingMethod;
  onChange: (method: DraftingMethod) => void;
}): ReactNode {
  return (
    <div role="radiogroup" aria-label="Method" className="grid gap-2 sm:grid-cols-2">
      {DRAFTING_METHODS.map((method) => (
        <label
          key={method}
          className="flex gap-2.5 rounded-lg border p-3 text-sm font-medium has-checked:border-accent"
        >
          <input
            type="radio"
            name="method"
            checked={value === method}
            onChange={() => onChange(method)}
            className="mt-0.5 size-4 shrink-0"
          />
          <span>
            {METHODS[method].name}
            <span className="block text-xs font-normal text-muted">{METHODS[method].help}</span>
          </span>
        </label>
      ))}
    </div>
  );
}

export function DraftForm({ projectId, models, scopes, onStarted, children }: Props): ReactNode {
  const [method, setMethod] = useState<DraftingMethod>("tracer");
  const [modelId, setModelId] = useState(models[0]?.id ?? "");
  const [scope, setScope] = useState(0);
  const [trial, setTrial] = useState("");
  const [effort, setEffort] = useState<DraftingOrder["effort"]>();
  const [tracer, setTracer] = useState<Pick<DraftingOrder, "stages" | "sound">>({});
  const [builtInPrompts, setBuiltInPrompts] = useState(false);
  const hasOwnPrompts = usePrompts(projectId).data?.prompts.some(
    (prompt) => prompt.own && prompt.method === method,
  );

  const { which = "undrafted", itemIds } = scopes[scope] ?? {};
  const limit = /^[1-9]\d*$/.test(trial) ? Number(trial) : undefined;
  const own = method === "tracer" ? tracer : { effort };
  const body: DraftingOrder = { modelId, which, itemIds, limit, method, builtInPrompts, ...own };
  const path = `/projects/${projectId}/drafting`;
  const estimate = useEstimate(path, body);
  const start = useMutation({
    mutationFn: () => api("POST", path, { body, patient: true }),
    onSuccess: onStarted,
  });

  return (
    <Form onSubmit={() => start.mutate()}>
      <MethodChoice value={method} onChange={setMethod} />
      <div className="grid gap-3.5 sm:grid-cols-2">
        <SelectField
          name="modelId"
          label="Model"
          value={modelId}
          onChange={({ target }) => setModelId(target.value)}
        >
          <ModelOptions models={models} />
        </SelectField>
        <SelectField
          name="scope"
          label="Clips"
          value={scope}
          onChange={({ target }) => setScope(Number(target.value))}
        >
          {scopes.map(({ label }, index) => (
            <option key={index} value={index}>
              {label}
            </option>
          ))}
        </SelectField>
        <TextField
          name="limit"
          label="Try it on a few clips first"
          hint="How many. Leave it empty for all."
          inputMode="numeric"
          pattern="[1-9][0-9]*"
          maxLength={6}
          autoComplete="off"
          value={trial}
          onChange={({ target }) => setTrial(target.value.trim())}
        />
        {method === "single" && (
          <label className="flex flex-col gap-1 text-sm font-medium">
            Reasoning effort
            <EffortSelect value={effort} onChange={setEffort} />
          </label>
        )}
      </div>
      {method === "tracer" && <StageFields models={models} value={tracer} onChange={setTracer} />}
      {hasOwnPrompts && (
        <Switch
          label="Use the built-in prompts"
          help="This project has prompts of its own, which are used otherwise."
          checked={builtInPrompts}
          onChange={({ target }) => setBuiltInPrompts(target.checked)}
        />
      )}
      <RunEstimate query={estimate} />
      <ErrorNotice error={start.error} />
      <p className="flex flex-wrap gap-x-4 text-sm">
        <Link href={`/projects/${projectId}/prompts`} className="link">
          Edit the prompts
        </Link>
        {which !== "compare" && (
          <Link href={`/projects/${projectId}/compare-drafts`} className="link">
            Compare two models or prompts
          </Link>
        )}
      </p>
      <DialogActions>
        {children}
        <Button type="submit" variant="primary" busy={start.isPending}>
          Start drafting
        </Button>
      </DialogActions>
    </Form>
  );
}
