import { type ReactNode, useState } from "react";
import { counted } from "@/lib/formats/count";
import type { EvaluationStatus } from "@/lib/pipeline/evaluation/evaluations";
import type { ModelChoice } from "@/lib/pipeline/models/models";
import { Dialog } from "../ui/dialog";
import { Switch } from "../ui/switch";
import { CountField, countIn, ModelField } from "./fields";
import { OrderForm } from "./order-form";

interface Props {
  projectId: string;
  evaluation: EvaluationStatus;
  models: ModelChoice[];
  onClose: () => void;
}

export function ContinueDialog({ projectId, evaluation, models, onClose }: Props): ReactNode {
  const { id, name, judge, ratings } = evaluation;
  const [judgeId, setJudgeId] = useState(judge || !evaluation.isComplete ? undefined : models[0]?.id);
  const [limit, setLimit] = useState<string>();
  const [replaceRatings, setReplaceRatings] = useState(false);
  const replaces = ratings > 0 && judgeId !== undefined;
  return (
    <Dialog
      title={`Go on with ${name}`}
      intro="Only the answers and ratings that it lacks are asked for."
      onClose={onClose}
    >
      <OrderForm
        {...{ projectId, onClose }}
        path={`/projects/${projectId}/evaluations/${id}/runs`}
        order={{ judgeId, limit: countIn(limit), replaceRatings: replaces && replaceRatings }}
        nothingToDo="With this judge, there is nothing to ask for."
      >
        <ModelField
          name="judgeId"
          label="Judge of the texts"
          none={judge ? `As before: ${judge.name}` : "Choose later"}
          models={models}
          value={judgeId}
          onChange={setJudgeId}
        />
        {replaces && (
          <Switch
            label={`Replace the ${counted(ratings, "rating")} so far`}
            help="Another judge needs this, since one evaluation never mixes two."
            checked={replaceRatings}
            onChange={({ target }) => setReplaceRatings(target.checked)}
          />
        )}
        <CountField
          name="limit"
          label="Only a few clips"
          hint="How many. Empty for all."
          value={limit}
          onChange={setLimit}
        />
      </OrderForm>
    </Dialog>
  );
}
