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
  gaps,
  reports: { leaderboard, pairs: videoPairs, video: videoReport, "judge-agreement": judgeAgreement },
  inquiries: [{ ...judge, figures: judgeFigures }],
};
