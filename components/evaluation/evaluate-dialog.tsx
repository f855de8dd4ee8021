import { type ReactNode, useState } from "react";
import type { ModelChoice } from "@/lib/pipeline/models/models";
import { Dialog } from "../ui/dialog";
import { Switch } from "../ui/switch";
import { BenchmarkField, CountField, countIn, ModelField, OptionField } from "./fields";
import { OrderForm } from "./order-form";
import { EVIDENCE_WORDS } from "./settings-words";
import type { BenchmarkOption } from "./use-benchmarks";

const METHODS = { direct: "Directly, in one call", tracer: "Through TRACER" };
const EVIDENCE = { ...EVIDENCE_WORDS, video: `${EVIDENCE_WORDS.video} (Gemini)` };
const EFFORTS = { "": "The model's own", low: "Low", medium: "Medium", high: "High" };

type Key =
  | "benchmark"
  | "modelId"
  | "method"
  | "evidence"
  | "frames"
  | "effort"
  | "observerId"
  | "observerEffort"
  | "judgeId"
  | "limit"
  | "concurrency";

interface Props {
  projectId: string;
  benchmarks: BenchmarkOption[];
  models: ModelChoice[];
  onClose: () => void;
}

export function EvaluateDialog({ projectId, benchmarks, models, onClose }: Props): ReactNode {
  const [values, setValues] = useState<Partial<Record<Key, string>>>({
    benchmark: "0",
    modelId: models[0]?.id,
    method: "direct",
    evidence: "both",
  });
  const [enforceShape, setEnforceShape] = useState(false);
  const field = (
    name: Key,
  ): { name: Key; value: string | undefined; onChange: (value?: string) => void } => ({
    name,
    value: values[name],
    onChange: (value) => setValues({ ...values, [name]: value }),
  });

  const { benchmark, frames, limit, concurrency, observerId, observerEffort, ...chosen } = values;
  const isTracer = values.method === "tracer";
  const hasFrames = values.evidence === "both" || values.evidence === "frames";
  const usualFrames = isTracer
    ? "one a second"
    : String(models.find(({ id }) => id === values.modelId)?.frameCount);
  const order = {
    ...benchmarks[Number(benchmark)]?.choice,
    ...chosen,
    ...(isTracer ? { observerId, observerEffort } : { enforceShape }),
    frames: hasFrames ? countIn(frames) : undefined,
    limit: countIn(limit),
    concurrency: countIn(concurrency),
  };

  return (
    <Dialog
      wide
      title="Evaluate a model"
      intro="It is given each question and the evidence below, and never a reference answer."
      onClose={onClose}
    >
      <OrderForm
        {...{ projectId, order, onClose }}
        path={`/projects/${projectId}/evaluations`}
        nothingToDo="An evaluation with these settings has all of this already."
      >
        <div className="grid items-start gap-x-4 gap-y-3 sm:grid-cols-2">
          <BenchmarkField {...field("benchmark")} benchmarks={benchmarks} />
          <ModelField {...field("modelId")} label="Model" models={models} />
          <OptionField {...field("method")} label="How it answers" options={METHODS} />
          <OptionField {...field("effort")} label="Reasoning effort" options={EFFORTS} />
          {isTracer && (
            <>
              <ModelField {...field("observerId")} label="Observer" none="The same model" models={models} />
              <OptionField {...field("observerEffort")} label="The observer's effort" options={EFFORTS} />
            </>
          )}
          <OptionField {...field("evidence")} label="Evidence" options={EVIDENCE} />
          <ModelField {...field("judgeId")} label="Judge of the texts" none="Choose later" models={models} />
          <CountField
            {...field("limit")}
            label="Try it on a few clips first"
            hint="How many. Empty for all."
          />
          {hasFrames && (
            <CountField {...field("frames")} label="Frames a clip" hint={`Empty for ${usualFrames}.`} />
          )}
          <CountField
            {...field("concurrency")}
            label="Calls at once"
            hint="Empty for each model's own limit."
          />
        </div>
        {!isTracer && (
          <Switch
            label="Make the provider keep to the answer's shape"
            help="This hides failures to follow the format, so it is recorded as a setting."
            checked={enforceShape}
            onChange={({ target }) => setEnforceShape(target.checked)}
          />
        )}
      </OrderForm>
    </Dialog>
  );
}
