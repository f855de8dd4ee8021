import type { ReactNode } from "react";
import type { DraftingOrder } from "@/lib/pipeline/drafting/order";
import type { ModelChoice } from "@/lib/pipeline/models/models";
import type { Effort } from "@/lib/platform/models/effort";
import { TRACER_STAGES, type TracerStage } from "@/lib/protocols/tracing";
import { Switch } from "../ui/switch";

const STAGES: Readonly<Record<TracerStage, { name: string; reads: string }>> = {
  roster: { name: "Roster", reads: "a few frames" },
  observe: { name: "Observe", reads: "a frame a second" },
  propose: { name: "Propose", reads: "text" },
  appraise: { name: "Appraise", reads: "text" },
  derive: { name: "Derive", reads: "text" },
};

const EFFORTS: readonly Effort[] = ["low", "medium", "high"];
const SELECT = "control h-9 w-full min-w-0 font-normal";

export function ModelOptions({ models }: { models: readonly ModelChoice[] }): ReactNode {
  return models.map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));
}

interface EffortProps {
  /** Where no label is around it. */
  label?: string;
  value: Effort | undefined;
  onChange: (effort: Effort | undefined) => void;
}

export function EffortSelect({ label, value, onChange }: EffortProps): ReactNode {
  return (
    <select
      aria-label={label}
      value={value ?? ""}
      onChange={({ target }) => onChange(EFFORTS.find((effort) => effort === target.value))}
      className={SELECT}
    >
      <option value="">Its usual effort</option>
      {EFFORTS.map((effort) => (
        <option key={effort} value={effort}>
          {effort.charAt(0).toUpperCase() + effort.slice(1)} effort
        </option>
      ))}
    </select>
  );
}

type Settings = Pick<DraftingOrder, "stages" | "sound">;

interface Props {
  models: readonly ModelChoice[];
  value: Settings;
  onChange: (value: Settings) => void;
}

export function StageFields({ models, value, onChange }: Props): ReactNode {
  const { stages = {}, sound = false } = value;

  function change(stage: TracerStage, changes: { modelId?: string; effort?: Effort }): void {
    onChange({ sound, stages: { ...stages, [stage]: { ...stages[stage], ...changes } } });
  }

  return (
    <details className="text-sm">
      <summary className="py-1 font-medium">A model and an effort for each stage</summary>
      <div className="mt-2 flex flex-col gap-2">
        {TRACER_STAGES.map((stage) => (
          <div key={stage} className="grid grid-cols-2 items-center gap-x-2 sm:grid-cols-[9rem_1fr_10rem]">
            <p className="col-span-2 font-medium sm:col-span-1">
              {STAGES[stage].name}
              <span className="block text-xs font-normal text-muted">Reads {STAGES[stage].reads}</span>
            </p>
            <select
              aria-label={`${STAGES[stage].name}: model`}
              value={stages[stage]?.modelId ?? ""}
              onChange={({ target }) => change(stage, { modelId: target.value || undefined })}
              className={SELECT}
            >
              <option value="">The model above</option>
              <ModelOptions models={models} />
            </select>
            <EffortSelect
              label={`${STAGES[stage].name}: reasoning effort`}
              value={stages[stage]?.effort}
              onChange={(effort) => change(stage, { effort })}
            />
          </div>
        ))}
        <Switch
          label="Observe the video with its sound"
          help="In place of frames, so that voices can be described. Only Gemini takes video."
          checked={sound}
          onChange={({ target }) => onChange({ stages, sound: target.checked })}
        />
      </div>
    </details>
  );
}
