import type { ComponentProps, ReactNode } from "react";
import type { Shortcut } from "../ui/shortcuts";
import { Loading } from "../ui/states";
import { useLater } from "../ui/use-later";
import type { ReasoningGraph } from "./reasoning-graph";

const loadGraph = (): Promise<typeof import("./reasoning-graph")> => import("./reasoning-graph");

export function reasoningKey(toggle: () => void): Shortcut {
  return { keys: ["y"], shown: "Y", does: "Show the model’s reasoning", hint: "reasoning", run: toggle };
}

/** The graph, whose code loads only when it is asked for. */
export function ReasoningPanel(props: ComponentProps<typeof ReasoningGraph>): ReactNode {
  const later = useLater(loadGraph);
  return later ? <later.ReasoningGraph {...props} /> : <Loading />;
}
