import { getAgreement } from "../agreement/agreement";
import { listCases } from "../agreement/cases";
import { getFieldDetail } from "../agreement/field-detail";
import { estimateJudging, startJudging } from "../agreement/judging";
import { createBaseline } from "../baseline/baselines";
import { listBaselines } from "../baseline/report";
import { createCalibration } from "../calibration/calibrations";
import { getCalibrations } from "../calibration/report";
import { estimateSurface, startSurface } from "../diagnostics/surface";
import { getSurface } from "../diagnostics/surface-report";
import { estimateUnsupported, startUnsupported } from "../diagnostics/unsupported";
import { getUnsupported } from "../diagnostics/unsupported-report";
import { getComparisons } from "../drafting/comparison";
import { uploadAnswers } from "../evaluation/answer-files";
import { benchmarkOfFile } from "../evaluation/from-file";
import { uploadRatings } from "../evaluation/ratings";
import { continueEvaluation, estimateEvaluation, estimateRest, startEvaluation } from "../evaluation/start";
import { estimateInquiry, startInquiry } from "../inquiry/start";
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

/**
 * Whatever resamples, or reads all of a project's answers or of a benchmark's questions. Each checks the role itself,
 * and takes and gives plain data.
 */
const REPORTS = {
  benchmarkOfFile,
  compareReleases,
  continueEvaluation,
  createBaseline,
  createCalibration,
  createRelease,
  estimateEvaluation,
  estimateInquiry,
  estimateJudging,
  estimateRest,
  estimateSurface,
  estimateUnsupported,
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
  startEvaluation,
  startInquiry,
  startJudging,
  startSurface,
  startUnsupported,
  uploadAnswers,
  uploadRatings,
};

export type Reports = typeof REPORTS;

export interface ReportOrder {
  name: keyof Reports;
  args: unknown[];
}

export function makeReport({ name, args }: ReportOrder): Promise<unknown> {
  return (REPORTS[name] as (...given: unknown[]) => Promise<unknown>)(...args);
}
