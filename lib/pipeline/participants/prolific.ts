import { z } from "zod";
import { ExpectedError } from "@/lib/platform/errors";

const given = z.string().max(200).optional();

/** As they came in the link's address, or were typed. */
export const prolificParametersSchema = z.object({ PROLIFIC_PID: given, STUDY_ID: given, SESSION_ID: given });

export type ProlificParameters = z.infer<typeof prolificParametersSchema>;

export interface ProlificIds {
  prolificId: string | null;
  prolificStudyId: string | null;
  prolificSessionId: string | null;
}

/** People paste their id with spaces around it, or the email address that Prolific makes of it. */
export function readProlificId(text = ""): string | null {
  return /^([a-z\d]{24})(?:@email\.prolific\.\w+)?$/.exec(text.trim().toLowerCase())?.[1] ?? null;
}

/** A placeholder that Prolific did not fill in is no id. A short session id could be guessed, and so is none either. */
export function readProlificIds({
  PROLIFIC_PID,
  STUDY_ID = "",
  SESSION_ID = "",
}: ProlificParameters): ProlificIds {
  const plain = (text: string): string | null => (/^[\w-]{8,64}$/.test(text) ? text : null);
  return {
    prolificId: readProlificId(PROLIFIC_PID),
    prolificStudyId: plain(STUDY_ID),
    prolificSessionId: plain(SESSION_ID),
  };
}

export function prolificIdMissing(): ExpectedError {
  const message = "A Prolific ID has 24 letters and digits. It is in your account on Prolific.";
  return new ExpectedError("invalid", message, { errors: [{ field: "PROLIFIC_PID", message }] });
}
