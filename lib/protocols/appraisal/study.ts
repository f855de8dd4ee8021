import type { Study } from "../study";
import { forgetInMaterials } from "./files/forget";
import { readAppraisalFiles } from "./files/read-files";
import { writeAppraisalFiles } from "./files/write-files";
import { APPRAISAL_INQUIRIES, INQUIRY_REPORTS } from "./inquiries/kinds";
import { appraisalGaps } from "./reports/gaps";
import { narrativeReport } from "./reports/narrative";
import { observersReport } from "./reports/observers";
import { scoresReport } from "./reports/scores";
import { writing } from "./writing";

export const appraisalStudy: Study = {
  takes:
    "A table of narratives (CSV, TSV, JSON or JSON Lines) with the columns id and narrative. Or CAREBench's first_person and third_person records with its baseline_prompt.toml, and any folders of predictions.",
  readFiles: readAppraisalFiles,
  writeFiles: writeAppraisalFiles,
  forget: forgetInMaterials,
  writing,
  gaps: appraisalGaps,
  reports: {
    observers: observersReport,
    narrative: narrativeReport,
    scores: scoresReport,
    ...INQUIRY_REPORTS,
  },
  inquiries: APPRAISAL_INQUIRIES,
};
