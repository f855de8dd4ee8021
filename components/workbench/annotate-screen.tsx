"use client";

import type { ReactNode } from "react";
import { HeldVideo } from "../player/held-video";
import { type SittingProps, SittingScreen } from "./sitting-screen";
import { Workbench } from "./workbench";

export function AnnotateScreen({
  firstEpisodeId,
  ...sitting
}: SittingProps & { firstEpisodeId?: string }): ReactNode {
  return (
    <SittingScreen {...sitting} Held={HeldVideo}>
      {(desk) => <Workbench {...desk} firstEpisodeId={firstEpisodeId} />}
    </SittingScreen>
  );
}
