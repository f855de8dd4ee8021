import type { DraftingMethod } from "@/lib/protocols/prompt-text";

export const METHODS: Readonly<Record<DraftingMethod, { name: string; help: string }>> = {
  tracer: {
    name: "TRACER",
    help: "Observes, appraises, then derives. Each field cites its evidence. About 14 calls a clip.",
  },
  single: { name: "Single call", help: "One call a clip, on a few frames. Cheap, and cites nothing." },
};
