import { getAgreement } from "../agreement/agreement";
import { listCases } from "../agreement/cases";
import { getFieldDetail } from "../agreement/field-detail";
import { estimateJudging, startJudging } from "../agreement/judging";
import { listBaselines } from "../baseline/report";
import { getCalibrations } from "../calibration/report";
import { getSurface } from "../diagnostics/surface-report";
import { getUnsupported } from "../diagnostics/unsupported-report";
import { getComparisons } from "../drafting/comparison";
import { listGuessable, sendBackGuessable } from "../leaderboard/guessable";
import { getLeaderboard } from "../leaderboard/leaderboard";
import { getScoredPair } from "../leaderboard/pair-detail";
import { listScoredPairs } from "../leaderboard/pair-list";
import { getQualityReport } from "../quality/report";
import { compareReleases } from "../release/compare";
import { createRelease } from "../release/freeze";
import { previewRelease } from "../release/plan";
import { getStatistics } from "../statistics/statistics";
import { listStudyFiles } from "../study/export";
import { listGaps } from "../study/overview";
import { getStudyReport } from "../study/reports";

/** Whatever reads all of a project's answers, or resamples. Each checks the role itself, and takes and gives plain data. */
const REPORTS = {
  compareReleases,
  createRelease,
  estimateJudging,
  getAgreement,
  getCalibrations,
  getComparisons,
  getFieldDetail,
  getLeaderboard,
  getQualityReport,
  getScoredPair,
  getStatistics,
  getStudyReport,
  getSurface,
  getUnsupported,
  listBaselines,
  listCases,
  listGaps,
  listGuessable,
  listScoredPairs,
  listStudyFiles,
  previewRelease,
  sendBackGuessable,
  startJudging,
};

export type Reports = typeof REPORTS;

export interface ReportOrder {
  name: keyof Reports;
  args: unknown[];
}

export function makeReport({ name, args }: ReportOrder): Promise<unknown> {
  return (REPORTS[name] as (...given: unknown[]) => Promise<unknown>)(...args);
}
