import { z } from "zod";
import type { Provider } from "../database/generated/client";

/** How hard a reasoning model thinks. These three are what every provider has. */
export const effortSchema = z.enum(["low", "medium", "high"]);
export type Effort = z.infer<typeof effortSchema>;

type ProviderOptions = Record<string, Record<string, string | Record<string, string | number>>>;

/** For models that take a number of tokens in place of a level. */
const THINKING_BUDGET: Readonly<Record<Effort, number>> = { low: 1024, medium: 8192, high: 24_576 };
const GEMINI_WITH_BUDGET = /gemini-2\./;
/** Claude up to 4.5. */
const CLAUDE_WITH_BUDGET = /claude-(3|[a-z]+-4(?!-[6-9]\b))/;

/** Whether the model is told to think within a budget, which rules out a forced tool call. */
export function thinksOnBudget(provider: Provider, modelId: string): boolean {
  return provider === "anthropic" && CLAUDE_WITH_BUDGET.test(modelId);
}

/** An effort in the words of the provider's SDK. */
export function effortOptions(provider: Provider, modelId: string, effort: Effort): ProviderOptions {
  const budget = THINKING_BUDGET[effort];
  switch (provider) {
    case "openai":
    case "compatible":
      return { [provider]: { reasoningEffort: effort } };
    case "gemini":
      return GEMINI_WITH_BUDGET.test(modelId)
        ? { google: { thinkingConfig: { thinkingBudget: budget } } }
        : { google: { thinkingConfig: { thinkingLevel: effort } } };
    case "anthropic":
      // For an id that it does not know, the SDK would force a tool call, which rules thinking out.
      return thinksOnBudget(provider, modelId)
        ? { anthropic: { thinking: { type: "enabled", budgetTokens: budget } } }
        : { anthropic: { thinking: { type: "adaptive" }, effort, structuredOutputMode: "outputFormat" } };
  }
}
