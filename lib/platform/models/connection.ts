import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { Model } from "../database/generated/client";
import { fromJson } from "../database/json";
import { ExpectedError } from "../errors";
import { keepOutOfLog } from "../redaction";
import { decryptKey } from "./keys";
import { type ModelOptions, PROVIDERS } from "./limits";

export type SdkModel = ReturnType<ReturnType<typeof createAnthropic>>;

/** A model, ready to be called. The key is behind a function, so that logging this object cannot show it. */
export interface Connection extends Pick<Model, "id" | "provider" | "modelId"> {
  address: string;
  options: ModelOptions;
  key: () => string | undefined;
}

export function connectionTo(model: Model): Connection {
  const key = model.encryptedKey === null ? undefined : decryptKey(model.encryptedKey);
  if (model.encryptedKey !== null && key === undefined) {
    throw new ExpectedError(
      "unavailable",
      `The key of "${model.name}" was stored under another secret and cannot be read. Enter it again.`,
    );
  }
  keepOutOfLog(key);
  const address = model.baseUrl ?? PROVIDERS[model.provider].address;
  if (!address) throw new ExpectedError("invalid", `"${model.name}" has no address.`);
  const { id, provider, modelId } = model;
  return { id, provider, modelId, address, options: fromJson<ModelOptions>(model.options), key: () => key };
}

export function sdkModel(connection: Connection, fetch: typeof globalThis.fetch): SdkModel {
  const { provider, modelId, address, key } = connection;
  // Without both of these, the SDK would take a key and an address from the environment.
  const settings = { apiKey: key() ?? "", baseURL: address, fetch };
  switch (provider) {
    case "openai":
      return createOpenAI(settings).chat(modelId);
    case "gemini":
      return createGoogleGenerativeAI(settings)(modelId);
    case "anthropic":
      return createAnthropic(settings)(modelId);
    case "compatible":
      return createOpenAICompatible({ ...settings, name: provider, supportsStructuredOutputs: true })(
        modelId,
      );
  }
}
