import { cookies } from "next/headers";
import NextAuth from "next-auth";
import { NextRequest } from "next/server";
import { problemResponse } from "@/app/api/problem";
import { readBytes, requireSameOrigin } from "@/app/api/request";
import { ExpectedError } from "@/lib/platform/errors";
import { addressOf } from "@/lib/platform/http/client-address";
import { countRequest } from "@/lib/platform/http/rate-limit";
import { asExpectedError } from "@/lib/platform/faults";
import { authOptions } from "@/lib/team/auth-options";

type Context = { params: Promise<{ nextauth: string[] }> };

const MAX_FORM_BYTES = 16 * 1024;

/** next-auth would read a body of any size. */
async function admitted(request: NextRequest): Promise<NextRequest> {
  requireSameOrigin(request);
  await countRequest("address", addressOf(request));
  const body = new Uint8Array(await readBytes(request, MAX_FORM_BYTES, "A sign-in"));
  return new NextRequest(request.url, { method: "POST", headers: request.headers, body });
}

/** next-auth's client takes the cause from an address in the body. */
function refusal(request: NextRequest, error: unknown): Response {
  const expected = asExpectedError(error);
  if (!expected) return problemResponse(error, request);
  const url = new URL(`/sign-in?error=${encodeURIComponent(expected.message)}`, request.url).href;
  const { code, message, details } = expected;
  return problemResponse(new ExpectedError(code, message, { ...details, url }), request);
}

async function handle(request: NextRequest, context: Context): Promise<Response> {
  let limitReached: ExpectedError | undefined;
  try {
    const options = authOptions(await cookies(), {
      isHttps: request.headers.get("x-forwarded-proto") === "https",
      address: addressOf(request),
      onTooMany: (error) => (limitReached = error),
    });
    const checked = request.method === "POST" ? await admitted(request) : request;
    const response = (await NextAuth(checked, context, options)) as Response;
    // next-auth answers 401 to whatever stops a sign-in.
    return limitReached ? refusal(request, limitReached) : response;
  } catch (error) {
    return refusal(request, error);
  }
}

export { handle as GET, handle as POST };
