"use client";

import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { VideoPair } from "@/lib/protocols/expression/pair-reports";
import { useStudyReport } from "../study/use-report";
import { Loaded } from "../ui/states";
import { SideBySide } from "./side-by-side";

/** A video beside the other of its pair. */
export function ExpressionItemReport({
  project,
  itemId,
}: {
  project: ProjectView;
  itemId: string;
}): ReactNode {
  const query = useStudyReport<VideoPair[]>(project.id, "pairs");
  return (
    <Loaded query={query}>
      {(pairs) =>
        pairs.flatMap((pair) =>
          pair.made
            .filter(({ weak, strong }) => weak === itemId || strong === itemId)
            .map((made) => <SideBySide key={pair.id} projectId={project.id} pair={pair} made={made} />),
        )
      }
    </Loaded>
  );
}
