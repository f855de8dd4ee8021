import { labelOf, type Values } from "../field";
import type { EpisodeContext, EpisodeSummary, Protocol } from "../protocol";
import { asList, asSpan, asText } from "../value";
import { wordedValues } from "../variant/reading";
import { findErrors } from "./errors";
import { fieldsUnder, form, MENTAL_CONDITION } from "./fields";
import { blindDraft, mistakesFor } from "./hiding";
import { findLeaks } from "./leaks";
import { followTactic, narrowTactic } from "./regulation-entry";
import { TASKS } from "./tasks";
import { makePairs } from "./templates";
import { VARIABILITY } from "./variability";
import { findWarnings } from "./warnings";

function summarize(values: Values, { settings, roster = [] }: EpisodeContext): EpisodeSummary {
  const subject = asText(values.subject);
  const anchor = asSpan(values.anchor);
  return {
    person: subject && labelOf(roster, subject),
    span: anchor?.speaker ? { ...anchor, speaker: labelOf(roster, anchor.speaker) } : anchor,
    headline: asList(wordedValues(fieldsUnder(settings.variant), values).coarse_category)[0],
  };
}

/** The Affective Blueprint of TRACE (Li et al. 2026, arXiv 2610.11410). */
export const blueprint: Protocol = {
  id: "blueprint",
  version: 1,
  name: "Affective Blueprint",
  about:
    "A model drafts Condition → Affect → Effect chains for clips, people verify them, and QA pairs come out.",
  nouns: { item: "clip", rater: "annotator" },
  procedure: { medium: "video", isAdjudicated: true, isInSteps: false, isConcealed: false, peoplePerItem: 1 },
  brief: () => [],
  switches: [
    {
      key: MENTAL_CONDITION,
      label: "Mental condition",
      help: "Also record the belief, desire and intention that the subject brings to the scene.",
    },
  ],
  tasks: TASKS,
  variability: VARIABILITY,
  form,
  check: (values, context) => [...findErrors(values, context), ...findWarnings(values, context)],
  narrow: narrowTactic,
  follow: followTactic,
  summarize,
  blindDraft,
  mistakesFor,
  pairs: (values, context) => (findErrors(values, context).length > 0 ? [] : makePairs(values, context)),
  findLeaks,
};
