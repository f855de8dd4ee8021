import clsx from "clsx";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { groundsOf } from "@/lib/protocols/reasoning";
import type { Playback } from "../player/playback";
import { keepFocus } from "../ui/button";
import type { Grounds } from "./grounds";
import { COLUMNS, type GraphNode, layOut, pathBetween, ROW_HEIGHT } from "./layout";

function Edges({ nodes, height, lit }: { nodes: GraphNode[]; height: number; lit: Set<string> }): ReactNode {
  return (
    <svg
      aria-hidden
      viewBox={`0 0 100 ${height}`}
      preserveAspectRatio="none"
      className="absolute inset-0 size-full fill-none"
    >
      {nodes.flatMap((node) =>
        nodes
          .filter(({ id }) => node.premises.includes(id))
          .map((premise) => (
            <path
              key={`${premise.id} ${node.id}`}
              d={pathBetween(premise, node)}
              vectorEffect="non-scaling-stroke"
              className={lit.has(node.id) ? "stroke-accent/70" : "stroke-line"}
            />
          )),
      )}
    </svg>
  );
}

/** Observations → appraisals → conclusions. It follows the cursor's field, until a step is chosen. */
export function ReasoningGraph({ grounds, playback }: { grounds: Grounds; playback: Playback }): ReactNode {
  const { reasoning, conclusion, observed } = grounds;
  const [choice, setChoice] = useState<{ id: string; at: Grounds["conclusion"] }>();
  const { nodes, height } = layOut(observed, reasoning);
  const chosenId = choice && choice.at === conclusion ? choice.id : conclusion?.id;
  const chosen = nodes.find(({ id }) => id === chosenId);
  const lit = new Set(chosen ? [chosen.id, ...(reasoning ? groundsOf(reasoning, chosen.id) : [])] : []);
  const graph = useRef<HTMLDivElement>(null);
  useEffect(() => {
    graph.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }, [chosenId]);

  function choose({ id, stretch }: GraphNode): void {
    setChoice({ id, at: conclusion });
    if (stretch) playback.playStretches(stretch);
  }

  return (
    <section aria-label="Reasoning" className="flex min-h-0 flex-1 flex-col text-xs">
      <div className="min-h-0 flex-1 overflow-y-auto px-3 pb-1">
        <div className="sticky top-0 z-10 h-6 bg-card leading-6 font-medium text-muted">
          {COLUMNS.map(({ title, left }) => (
            <span key={title} className="absolute" style={{ left: `${left}%` }}>
              {title}
            </span>
          ))}
        </div>
        <div ref={graph} className="relative" style={{ height }}>
          <Edges nodes={nodes} height={height} lit={lit} />
          {nodes.map((node) => (
            <button
              key={node.id}
              type="button"
              title={node.text}
              aria-pressed={node === chosen}
              data-lit={lit.has(node.id) || undefined}
              onMouseDown={keepFocus}
              onClick={() => choose(node)}
              className={clsx(
                "absolute h-6 scroll-mt-6 truncate rounded-md border px-1.5 text-left aria-pressed:border-accent aria-pressed:font-semibold",
                lit.has(node.id) ? "border-accent/40 bg-accent-soft" : "bg-card text-muted hover:text-ink",
              )}
              style={{
                top: node.y - ROW_HEIGHT / 2 + 1,
                left: `${node.column.left}%`,
                width: `${node.column.right - node.column.left}%`,
              }}
            >
              {node.label}
              {node !== chosen && lit.has(node.id) && <span className="sr-only"> (a premise)</span>}
            </button>
          ))}
        </div>
      </div>
      <p
        role="status"
        tabIndex={0}
        className="user-text max-h-16 shrink-0 overflow-y-auto border-t px-3 py-1.5 -outline-offset-2"
      >
        {chosen ? (
          <>
            <span className="font-semibold">{chosen.heading}: </span>
            {chosen.text}
          </>
        ) : (
          <span className="text-muted">Choose a conclusion to light what it rests on.</span>
        )}
      </p>
    </section>
  );
}
