import { Option } from "commander";
import type { ExpressionOptions } from "./score-expression";
import type { Scorer } from "./scorer";

export const expressionScorer: Scorer = {
  answers: "people's ratings or one judge's, a line each",
  required: [new Option("--prompts <file>", "the benchmark's prompts.json")],
  async score(command) {
    const { scoreExpression } = await import("./score-expression");
    await scoreExpression(command.opts<ExpressionOptions>());
  },
};
