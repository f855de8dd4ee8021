import { studyProtocol } from "../study-protocol";
import { appraisalForm } from "./form";
import { groupsKey, VALENCES } from "./vocabulary";

/** CAREBench (Sun et al. 2026): situation → reasoning → ratings → emotions, by an author and by observers. */
export const appraisal = studyProtocol({
  id: "appraisal",
  version: 1,
  name: "Appraisal chains",
  about:
    "Authors and observers give their reasoning, ratings and emotions on written narratives, as in CAREBench.",
  nouns: { item: "narrative", rater: "observer" },
  procedure: { medium: "text", isInSteps: true, isConcealed: false, peoplePerItem: 5 },
  form: appraisalForm,
  // Someone may have felt nothing of one kind.
  optional: VALENCES.map(groupsKey),
});
