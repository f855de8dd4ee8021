import type { DraftReasoning } from "@/lib/pipeline/draft-reasoning";
import {
  type Conclusion,
  conclusionOf,
  type Observation,
  observationsBehind,
  type Reasoning,
} from "@/lib/protocols/reasoning";
import type { Observed } from "../player/timeline/mark";

/** What the draft of the field under the cursor rests on. */
export interface Grounds {
  reasoning: Reasoning | undefined;
  conclusion: Conclusion | undefined;
  cited: Observation[];
  /** All of the clip's observations. */
  observed: Observed[];
}

export function groundsAt(all: DraftReasoning | null, episodeId = "", field = ""): Grounds {
  const observations = all?.observations ?? [];
  const reasoning = all?.byEpisode[episodeId];
  const cited = reasoning ? observationsBehind(reasoning, observations, field) : [];
  return {
    reasoning,
    conclusion: reasoning && conclusionOf(reasoning, field),
    cited,
    observed: observations.map((each) => ({ ...each, lit: cited.includes(each) })),
  };
}
