"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { HeldVideo } from "../player/held-video";
import { type SittingProps, SittingScreen } from "../workbench/sitting-screen";
import { RatingDesk } from "./rating-desk";

/** The workbench of a study of videos. */
export function RatingScreen(props: SittingProps): ReactNode {
  const router = useRouter();
  const [lastItemId, setLastItemId] = useState<string>();
  const correction = `/projects/${props.project.id}/annotate?revise=${lastItemId ?? ""}&back=annotate`;
  const goBack = lastItemId === undefined ? undefined : () => router.push(correction);
  return (
    <SittingScreen {...props} Held={HeldVideo}>
      {(desk) => <RatingDesk {...desk} goBack={goBack} onSubmitted={setLastItemId} />}
    </SittingScreen>
  );
}
