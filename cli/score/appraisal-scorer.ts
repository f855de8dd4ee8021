import { Option } from "commander";
import type { AppraisalOptions } from "./score-appraisals";
import type { Scorer } from "./scorer";

export const appraisalScorer: Scorer = {
  answers: "a model's folder of predictions, or the third-person records",
  required: [new Option("--gold <dir>", "the first-person records")],
  optional: [
    new Option("--wording <file>", "their baseline_prompt.toml (default: the one in or beside --gold)"),
  ],
  async score(command) {
    const { scoreAppraisals } = await import("./score-appraisals");
    await scoreAppraisals(command.opts<AppraisalOptions>());
  },
};
