import dynamic from "next/dynamic";
import type { ComponentType } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";

/** What a protocol shows of its own, from its reports. Each is optional. */
export interface StudyScreens {
  /** The Results tab. */
  Results?: ComponentType<{ project: ProjectView }>;
  /** On a lead's page of one item, above its records. */
  ItemReport?: ComponentType<{ project: ProjectView; itemId: string }>;
  /** `ItemReport` plays the item's video, so the page needs no player of its own. */
  playsItem?: boolean;
  /** On the Model runs tab, below the list of inquiries. */
  ModelResults?: ComponentType<{ project: ProjectView }>;
}

/** By the protocol's id. */
export const STUDY_SCREENS: Readonly<Partial<Record<string, StudyScreens>>> = {
  appraisal: {
    Results: dynamic(() => import("../appraisal/results").then((screens) => screens.AppraisalResults)),
    ItemReport: dynamic(() =>
      import("../appraisal/narrative-report").then((screens) => screens.AppraisalItemReport),
    ),
    ModelResults: dynamic(() =>
      import("../appraisal/models/model-results").then((screens) => screens.ModelResults),
    ),
  },
  expression: {
    Results: dynamic(() => import("../expression/results").then((loaded) => loaded.ExpressionResults)),
    ItemReport: dynamic(() =>
      import("../expression/item-report").then((loaded) => loaded.ExpressionItemReport),
    ),
    playsItem: true,
    ModelResults: dynamic(() =>
      import("../expression/judge-against-people").then((loaded) => loaded.JudgeResults),
    ),
  },
};
