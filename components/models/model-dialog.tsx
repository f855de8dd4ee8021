"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { MODELS_KEY } from "@/lib/client/queries";
import type { ModelView } from "@/lib/pipeline/models/models";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Form, FormError, type FormValues, SelectField, TextField } from "../ui/form";

export const PROVIDER_NAMES: Record<ModelView["provider"], string> = {
  openai: "OpenAI",
  gemini: "Gemini",
  anthropic: "Anthropic",
  compatible: "OpenAI-compatible (vLLM, Ollama, …)",
};

const TEXTS = ["name", "provider", "modelId", "baseUrl", "apiKey"];
const NUMBERS = ["frameCount", "frameSize", "concurrency"];

function bodyOf(values: FormValues, model: ModelView | undefined): object {
  const structuredOutput = values.text("structuredOutput") || undefined;
  return {
    ...Object.fromEntries(TEXTS.map((name) => [name, values.text(name)])),
    ...Object.fromEntries(NUMBERS.map((name) => [name, Number(values.text(name))])),
    name: values.text("name").trim() || values.text("modelId"),
    options: { ...model?.options, structuredOutput },
  };
}

export function ModelDialog({ model, onClose }: { model?: ModelView; onClose: () => void }): ReactNode {
  const client = useQueryClient();
  const [provider, setProvider] = useState<string>(model?.provider ?? "openai");
  const isCompatible = provider === "compatible";
  const { mutate, error, isPending } = useMutation({
    mutationFn: (values: FormValues) =>
      api(model ? "PATCH" : "POST", model ? `/models/${model.id}` : "/models", {
        body: bodyOf(values, model),
      }),
    async onSuccess() {
      await client.invalidateQueries({ queryKey: MODELS_KEY });
      onClose();
    },
  });

  return (
    <Dialog
      wide
      title={model ? `Change ${model.name}` : "Set up a model"}
      intro="It has to take images."
      onClose={onClose}
    >
      <Form onSubmit={mutate}>
        <div className="grid gap-3.5 sm:grid-cols-2">
          <SelectField
            name="provider"
            label="Provider"
            value={provider}
            onChange={(event) => setProvider(event.target.value)}
            error={error}
          >
            {Object.entries(PROVIDER_NAMES).map(([key, name]) => (
              <option key={key} value={key}>
                {name}
              </option>
            ))}
          </SelectField>
          <TextField
            name="modelId"
            label="Model id"
            hint="As the provider writes it."
            required
            defaultValue={model?.modelId}
            error={error}
          />
          <TextField
            name="baseUrl"
            label="Address"
            hint={
              isCompatible ? "Such as http://localhost:11434/v1" : "Leave it empty for the provider's own."
            }
            required={isCompatible}
            defaultValue={model?.baseUrl ?? ""}
            error={error}
          />
          <TextField
            name="apiKey"
            label="API key"
            type="password"
            autoComplete="new-password"
            hint={
              model?.hasKey
                ? "Leave it empty to keep the stored key."
                : "Stored encrypted, and never shown again."
            }
            error={error}
          />
          <TextField
            name="name"
            label="Name"
            hint="What leads see. Left empty, it is the model id."
            defaultValue={model?.name}
            error={error}
          />
          {isCompatible && (
            <SelectField
              name="structuredOutput"
              label="How to ask for JSON"
              hint="Change it if the server refuses a schema."
              defaultValue={model?.options.structuredOutput}
            >
              <option value="">With a schema</option>
              <option value="json_object">As any JSON object</option>
              <option value="none">In the prompt alone</option>
            </SelectField>
          )}
        </div>
        <div className="grid gap-3.5 sm:grid-cols-3">
          <TextField
            name="frameCount"
            label="Frames"
            hint="From each clip, evenly spaced."
            type="number"
            required
            defaultValue={model?.frameCount ?? 16}
            error={error}
          />
          <TextField
            name="frameSize"
            label="Frame size"
            hint="The longer side, in pixels."
            type="number"
            required
            defaultValue={model?.frameSize ?? 768}
            error={error}
          />
          <TextField
            name="concurrency"
            label="Concurrency"
            hint="Requests at a time."
            type="number"
            required
            defaultValue={model?.concurrency ?? 2}
            error={error}
          />
        </div>
        <FormError error={error} fields={[...TEXTS, ...NUMBERS]} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={isPending}>
            Save
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
