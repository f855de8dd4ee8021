"use client";

import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { useModels } from "@/lib/client/queries";
import type { ModelChoice } from "@/lib/pipeline/models/models";
import type { RunView } from "@/lib/pipeline/runs/runs";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Form, SelectField, TextField } from "../ui/form";
import { Notice } from "../ui/notice";
import { ErrorNotice, Loaded } from "../ui/states";
import { RunEstimate, useEstimate } from "./run-estimate";

interface Props {
  title: string;
  intro: string;
  /** Takes `{modelId, limit, ...order}` and starts the run. Its `/estimate` takes the same. */
  path: string;
  order?: object;
  /** The model that is chosen at first. */
  modelId?: string;
  /** What the project calls its items. */
  unit?: string;
  isAdmin: boolean;
  onStarted: (run: RunView) => unknown;
  onClose: () => void;
  /** The fields that `order` comes from. */
  children?: ReactNode;
}

function OrderForm({
  models,
  path,
  order,
  modelId: firstChoice,
  unit = "clip",
  onStarted,
  onClose,
  children,
}: Props & { models: ModelChoice[] }): ReactNode {
  const [modelId, setModelId] = useState(firstChoice ?? models[0]?.id);
  const [trial, setTrial] = useState("");
  const limit = /^[1-9]\d*$/.test(trial) ? Number(trial) : undefined;
  const body = { ...order, modelId, limit };
  const estimate = useEstimate(path, body);
  const start = useMutation({
    mutationFn: () => api<RunView>("POST", path, { body, patient: true }),
    async onSuccess(run) {
      await onStarted(run);
      onClose();
    },
  });
  return (
    <Form onSubmit={() => start.mutate()}>
      <SelectField
        name="modelId"
        label="Model"
        value={modelId}
        onChange={(event) => setModelId(event.target.value)}
      >
        {models.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
      {children}
      <TextField
        name="limit"
        label={`Try it on a few ${unit}s first`}
        hint="How many, as a whole number. Leave it empty for all."
        inputMode="numeric"
        pattern="[1-9][0-9]*"
        maxLength={6}
        autoComplete="off"
        value={trial}
        onChange={(event) => setTrial(event.target.value.trim())}
      />
      <RunEstimate query={estimate} unit={unit} />
      <ErrorNotice error={start.error} />
      <DialogActions>
        <Button type="submit" variant="primary" busy={start.isPending} disabled={!estimate.data?.clips}>
          Start
        </Button>
      </DialogActions>
    </Form>
  );
}

/** Orders a model job of any kind, and shows what it would use before it starts. */
export function StartRunDialog(props: Props): ReactNode {
  const models = useModels<ModelChoice>();
  const setUp = (
    <Link href="/models" className="link">
      Set one up
    </Link>
  );
  return (
    <Dialog title={props.title} intro={props.intro} onClose={props.onClose}>
      <Loaded query={models}>
        {(choices) =>
          choices.length === 0 ? (
            <Notice>No model is set up. {props.isAdmin ? setUp : "Ask an admin to set one up"}.</Notice>
          ) : (
            <OrderForm {...props} models={choices} />
          )
        }
      </Loaded>
    </Dialog>
  );
}
