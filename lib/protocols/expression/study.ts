import type { Study } from "../study";
import { gaps } from "./gaps";
import { judge } from "./judge";
import { judgeAgreement } from "./judge-agreement";
import { judgeFigures, leaderboard } from "./leaderboard";
import { videoPairs, videoReport } from "./pair-reports";
import { readFiles, TAKES } from "./read-files";
import { writeFiles } from "./write-files";

export const expressionStudy: Study = {
  takes: TAKES,
  readFiles,
  writeFiles,
  // The paired control needs both of a pair's videos.
  openedWith: ({ generator, pair_id }) => JSON.stringify([generator, pair_id]),
  gaps,
  reports: { leaderboard, pairs: videoPairs, video: videoReport, "judge-agreement": judgeAgreement },
  inquiries: [{ ...judge, figures: judgeFigures }],
};
