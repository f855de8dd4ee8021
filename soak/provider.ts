import { setTimeout as sleep } from "node:timers/promises";
import { questionIn } from "@/testing/provider-question";
import { type ProviderCall, type ProviderServer, startProviderServer } from "@/testing/provider-server";

export interface Provider extends ProviderServer {
  isAnswering(): boolean;
}

/** Long enough for a kill to land within a call. */
const REPLY_MS = 600;
const MARTA = "[Apron-Baker(Marta)]";
const ANCHOR = { start: 0.8, end: 3.5, kind: "utterance", speaker: MARTA, text: "I have something for you." };
const DRAFT = {
  roster: [MARTA],
  chains: [{ subject: MARTA, anchor: ANCHOR, event: "She holds out a key.", coarse_category: ["Happiness"] }],
};

function polished(call: ProviderCall): object {
  const { fields } = questionIn<{ fields: Record<string, { text: string }> }>(call);
  return Object.fromEntries(Object.entries(fields).map(([key, { text }]) => [key, `Indeed: ${text}`]));
}

/** Drafts when it is shown frames, and polishes otherwise. It runs no model. */
export async function startProvider(think = (): Promise<unknown> => sleep(REPLY_MS)): Promise<Provider> {
  let inFlight = 0;
  const server = await startProviderServer({
    async reply(call) {
      inFlight++;
      await think();
      inFlight--;
      return { json: call.images.length > 0 ? DRAFT : polished(call) };
    },
  });
  return { ...server, isAnswering: () => inFlight > 0 };
}
