"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Bot } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { MODELS_KEY, useModels } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { ModelTest, ModelView } from "@/lib/pipeline/models/models";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm-dialog";
import { Notice } from "../ui/notice";
import { EmptyState, ErrorNotice, Loaded } from "../ui/states";
import { ModelDialog, PROVIDER_NAMES } from "./model-dialog";

function TestResult({ test }: { test: ModelTest }): ReactNode {
  const facts = [
    counted(test.frames, "frame"),
    `${(test.bytes / 1e6).toFixed(1)} MB`,
    `${test.seconds.toFixed(1)} s`,
    test.inputTokens !== undefined && `${counted(test.inputTokens, "token")} in`,
    test.outputTokens !== undefined && `${test.outputTokens.toLocaleString("en")} out`,
  ];
  return (
    <>
      <Notice tone={test.ok ? "good" : "bad"}>
        {test.message}{" "}
        <span className="text-muted">{test.frames > 0 && facts.filter(Boolean).join(" · ")}</span>
      </Notice>
      {test.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
    </>
  );
}

function ModelCard({ model }: { model: ModelView }): ReactNode {
  const client = useQueryClient();
  const [asking, setAsking] = useState<"change" | "remove">();
  const test = useMutation({
    mutationFn: () => api<ModelTest>("POST", `/models/${model.id}/test`, { patient: true }),
  });
  const remove = useMutation({
    mutationFn: () => api("DELETE", `/models/${model.id}`),
    onSuccess: () => client.invalidateQueries({ queryKey: MODELS_KEY }),
  });

  function close(): void {
    setAsking(undefined);
    test.reset();
  }

  return (
    <li className="card flex flex-col gap-3 p-5">
      <div className="flex flex-wrap items-center gap-2">
        <div className="min-w-0 flex-1">
          <h2 className="user-text font-semibold">{model.name}</h2>
          <p className="user-text text-sm text-muted">
            {[PROVIDER_NAMES[model.provider], model.modelId, model.baseUrl].filter(Boolean).join(" · ")}
          </p>
          <p className="text-sm text-muted">
            {counted(model.frameCount, "frame")} of {model.frameSize} px · {model.concurrency} at a time ·{" "}
            {model.hasKey ? "key stored" : "no key"}
          </p>
        </div>
        <Button
          variant="primary"
          title="Drafts a sample scene, at full size. The provider charges for one request."
          busy={test.isPending}
          onClick={() => test.mutate()}
        >
          Test
        </Button>
        <Button onClick={() => setAsking("change")}>Change</Button>
        <Button variant="danger" onClick={() => setAsking("remove")}>
          Remove
        </Button>
      </div>
      {test.isPending && (
        <Notice>Sending a sample scene at full size. A reply can take a minute or more.</Notice>
      )}
      {test.data && <TestResult test={test.data} />}
      <ErrorNotice error={test.error ?? remove.error} />
      {asking === "change" && <ModelDialog model={model} onClose={close} />}
      {asking === "remove" && (
        <ConfirmDialog
          title={`Remove ${model.name}?`}
          intro="Its key is erased and its drafting stops. The drafts that it made stay."
          verb="Remove"
          onConfirm={() => remove.mutate()}
          onClose={close}
        />
      )}
    </li>
  );
}

export function ModelList(): ReactNode {
  const models = useModels<ModelView>();
  const [adding, setAdding] = useState(false);
  const add = (
    <Button
      className="self-start"
      variant={models.data?.length === 0 ? "primary" : "plain"}
      onClick={() => setAdding(true)}
    >
      Set up a model
    </Button>
  );

  return (
    <>
      <Loaded query={models}>
        {(list) =>
          list.length === 0 ? (
            <div className="card">
              <EmptyState
                icon={Bot}
                title="No model yet"
                text="OpenAI, Gemini, Anthropic, or your own server. Without one, import drafts or annotate from nothing."
              >
                {add}
              </EmptyState>
            </div>
          ) : (
            <>
              <ul className="flex flex-col gap-3">
                {list.map((model) => (
                  <ModelCard key={model.id} model={model} />
                ))}
              </ul>
              {add}
            </>
          )
        }
      </Loaded>
      {adding && <ModelDialog onClose={() => setAdding(false)} />}
    </>
  );
}
