import type { NextRequest } from "next/server";
import { z } from "zod";
import { holderAmong, type Participant, requireParticipant } from "@/lib/pipeline/participants/passes";
import { ExpectedError } from "@/lib/platform/errors";
import { addressOf } from "@/lib/platform/http/client-address";
import { countRequest } from "@/lib/platform/http/rate-limit";
import { noteUser } from "@/lib/platform/log";
import type { Actor } from "@/lib/team/access";
import { actorOfRequest } from "@/lib/team/sessions";
import { actorOfToken } from "@/lib/team/tokens";
import { passesIn } from "./passes";
import { problemResponse } from "./problem";
import { parsed, readJson, requireSameOrigin } from "./request";

/** What the API's description is made from. */
export interface EndpointSpec<Query = unknown, Body = unknown> {
  summary: string;
  query?: z.ZodType<Query>;
  /** A JSON body. */
  body?: z.ZodType<Body>;
  /** The media type of a body that the handler streams itself. */
  accepts?: string;
  /** The media type of the answer, where it is not JSON. */
  produces?: string;
  /** For the health check, which a monitor must reach whatever others at its address do. */
  isUnlimited?: boolean;
}

interface Call<Query, Body> {
  request: NextRequest;
  /** A `[segment]` of the route's path. */
  param: (name: string) => string;
  query: Query;
  body: Body;
}

type Context = { params: Promise<unknown> };

export type Endpoint = ((request: NextRequest, context: Context) => Promise<Response>) & {
  spec: EndpointSpec & { open: boolean };
};

const segmentSchema = z.string().regex(/^[\w.-]{1,200}$/);
const paramsSchema = z.record(z.string(), segmentSchema).optional();

async function readCall<Query, Body>(
  spec: EndpointSpec<Query, Body>,
  request: NextRequest,
  context: Context,
): Promise<Call<Query, Body>> {
  const params = paramsSchema.safeParse(await context.params);
  if (!params.success) throw new ExpectedError("not_found", "There is nothing at this address.");
  const search = Object.fromEntries(request.nextUrl.searchParams);
  return {
    request,
    param: (name) => segmentSchema.parse(params.data?.[name]),
    // Without a schema the type is `unknown`, which undefined is.
    query: spec.query ? parsed(spec.query, search) : (undefined as Query),
    body: spec.body ? parsed(spec.body, await readJson(request)) : (undefined as Body),
  };
}

function respond(
  spec: Endpoint["spec"],
  run: (request: NextRequest, context: Context) => Promise<unknown>,
): Endpoint {
  async function handle(request: NextRequest, context: Context): Promise<Response> {
    try {
      // Reading too, where it takes a sign-in: opening a review, for one, is recorded.
      if (!spec.open || (request.method !== "GET" && request.method !== "HEAD")) requireSameOrigin(request);
      const result = await run(request, context);
      if (result instanceof Response) return result;
      const headers = { "cache-control": "no-store" };
      return result === undefined
        ? new Response(null, { status: 204, headers })
        : Response.json(result, { headers });
    } catch (error) {
      const problem = problemResponse(error, request);
      if (problem.status === 401) problem.headers.set("www-authenticate", "Bearer");
      return problem;
    }
  }
  return Object.assign(handle, { spec });
}

/** Names the caller in the log, and counts the request against them. */
function admit(caller: "account" | "participant", userId: string): Promise<void> {
  noteUser(userId);
  return countRequest(caller, userId);
}

/** A bad token is never made good by a cookie. Any other scheme belongs to a proxy in front of the site. */
async function callerOf(request: NextRequest): Promise<Actor> {
  const token = /^Bearer\b(.*)$/i.exec(request.headers.get("authorization") ?? "")?.[1]?.trim();
  const actor = await (token === undefined ? actorOfRequest(request) : actorOfToken(token));
  if (actor) return actor;
  throw new ExpectedError(
    "signed_out",
    token === undefined ? "You are not signed in." : "This API token is wrong, or has been revoked.",
  );
}

/** A route for someone signed in, or with a token. The handler returns JSON data, nothing (204), or a Response of its own. */
export function endpoint<Query, Body>(
  spec: EndpointSpec<Query, Body>,
  handler: (call: Call<Query, Body> & { actor: Actor }) => Promise<unknown>,
): Endpoint {
  return respond({ ...spec, open: false }, async (request, context) => {
    const actor = await callerOf(request);
    await admit("account", actor.id);
    return handler({ ...(await readCall(spec, request, context)), actor });
  });
}

/** A route that needs no sign-in. */
export function openEndpoint<Query, Body>(
  spec: EndpointSpec<Query, Body>,
  handler: (call: Call<Query, Body>) => Promise<unknown>,
): Endpoint {
  return respond({ ...spec, open: true }, async (request, context) => {
    if (!spec.isUnlimited) await countRequest("address", addressOf(request));
    return handler(await readCall(spec, request, context));
  });
}

/** A route of the participant whose `[participationId]` it names. Their pass opens it, and no account does. */
export function participantEndpoint<Query, Body>(
  spec: EndpointSpec<Query, Body>,
  handler: (call: Call<Query, Body> & { participant: Participant }) => Promise<unknown>,
): Endpoint {
  const summary = `${spec.summary} (with a participant's pass)`;
  return respond({ ...spec, summary, open: true }, async (request, context) => {
    const call = await readCall(spec, request, context);
    const participant = await requireParticipant(passesIn(request), call.param("participationId"));
    await admit("participant", participant.userId);
    return handler({ ...call, participant });
  });
}

/** The pass comes first, so that a lead who is signed in can try a link. */
async function holderOf(request: NextRequest, context: Context): Promise<Actor> {
  const assignmentId = paramsSchema.safeParse(await context.params).data?.assignmentId ?? "";
  return (await holderAmong(passesIn(request), assignmentId)) ?? callerOf(request);
}

/** As `endpoint`, and also for the participant whose `[assignmentId]` it names. */
export function assignmentEndpoint<Query, Body>(
  spec: EndpointSpec<Query, Body>,
  handler: (call: Call<Query, Body> & { actor: Actor }) => Promise<unknown>,
): Endpoint {
  return respond({ ...spec, open: false }, async (request, context) => {
    const actor = await holderOf(request, context);
    await admit(actor.onlyAssignment ? "participant" : "account", actor.id);
    return handler({ ...(await readCall(spec, request, context)), actor });
  });
}
