import { type NextRequest, NextResponse } from "next/server";
import type { Admission, Visitor } from "@/lib/pipeline/participants/arrival";
import type { ProlificParameters } from "@/lib/pipeline/participants/prolific";
import { actorOfRequest } from "@/lib/team/sessions";

/** A cookie for each link, apart from the sign-in's, so that a lead can hold both. */
const COOKIE_PREFIX = "undertone.pass.";
const PASS_SECONDS = 90 * 24 * 60 * 60;

export function passesIn({ cookies }: NextRequest): string[] {
  return cookies.getAll().flatMap(({ name, value }) => (name.startsWith(COOKIE_PREFIX) ? [value] : []));
}

export async function visitorOf(request: NextRequest, parameters: ProlificParameters): Promise<Visitor> {
  return { passes: passesIn(request), parameters, account: await actorOfRequest(request) };
}

/** The pass goes into a cookie that the page's scripts cannot read. */
export function admissionResponse(request: NextRequest, { pass, ...arrival }: Admission): Response {
  const response = NextResponse.json(arrival, { headers: { "cache-control": "no-store" } });
  if (pass) {
    response.cookies.set(COOKIE_PREFIX + pass.linkId, pass.secret, {
      httpOnly: true,
      sameSite: "lax",
      secure: request.headers.get("x-forwarded-proto") === "https",
      path: "/api/v1",
      maxAge: PASS_SECONDS,
    });
  }
  return response;
}
