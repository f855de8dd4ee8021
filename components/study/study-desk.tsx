"use client";

import dynamic from "next/dynamic";
import type { ComponentType, ReactNode } from "react";
import type { Procedure } from "@/lib/protocols/protocol";
import { protocolById } from "@/lib/protocols/registry";
import type { SittingProps } from "../workbench/sitting-screen";

/** Each is loaded by `next/dynamic`, so that no other workbench carries its code. */
const DESKS: Record<Procedure["medium"], ComponentType<SittingProps>> = {
  text: dynamic(async () => (await import("../survey/survey-desk")).SurveyDesk),
  video: dynamic(async () => (await import("../rating/rating-screen")).RatingScreen),
};

/** The workbench for a study's medium. */
export function StudyDesk(props: SittingProps): ReactNode {
  const Desk = DESKS[protocolById(props.project.protocol).procedure.medium];
  return <Desk {...props} />;
}
