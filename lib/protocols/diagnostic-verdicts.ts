export const SUPPORT_VERDICTS = ["supported", "misplaced", "fabricated", "unverifiable"] as const;
export type SupportVerdict = (typeof SUPPORT_VERDICTS)[number];

export const SURFACE_VERDICTS = ["correct", "display", "other"] as const;
export type SurfaceVerdict = (typeof SURFACE_VERDICTS)[number];

export const ARMS = ["plain", "appraise_first", "given_appraisals"] as const;
export type Arm = (typeof ARMS)[number];
