import { appraisalStudy } from "./appraisal/study";
import { expressionStudy } from "./expression/study";
import { partOf } from "./parts";
import type { Protocol } from "./protocol";
import type { Study } from "./study";

/** By the protocol's id. */
export const STUDIES: Record<string, Study> = { appraisal: appraisalStudy, expression: expressionStudy };

export function studyOf(protocol: Pick<Protocol, "id">): Study {
  return partOf(STUDIES, protocol, "records of raters, since its answers are adjudicated");
}
