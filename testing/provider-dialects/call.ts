import type { IncomingHttpHeaders } from "node:http";

export type ProviderKind = "openai" | "gemini" | "anthropic" | "compatible";

export interface ReceivedImage {
  jpeg: Uint8Array;
  width: number;
  height: number;
}

export interface ProviderCall {
  provider: ProviderKind;
  model: string;
  /** All the text of the prompt, in order, a part on each line. */
  text: string;
  images: ReceivedImage[];
  /** Gemini alone takes any. */
  videos?: { mediaType: string; bytes: Uint8Array; fps?: number }[];
  temperature?: number;
  /** How hard to think: a level, or a budget of tokens. */
  effort?: string | number;
  /** The JSON Schema that the reply must follow, where one was sent. */
  schema?: object;
  format: "json_schema" | "json_object" | "none";
  maxOutputTokens?: number;
  headers: IncomingHttpHeaders;
  bytes: number;
  /** What the server answered; unset while it has not. */
  status?: number;
  /** The client hung up before the answer. */
  abandoned: boolean;
}

export interface Said {
  text: string;
  finish?: "complete" | "cut_off" | "refused" | "blocked";
  inputTokens?: number;
}

export type Failure =
  | "rate_limit"
  | "server_error"
  | "overloaded"
  | "bad_key"
  | "no_quota"
  | "unknown_model"
  | "too_large"
  | "invalid";

/** A string is the reply's text. Each is put in the words of the provider that was called. */
export type Play =
  | string
  | { json: unknown; inputTokens?: number }
  | Said
  | { fail: Failure; message?: string; retryAfterSeconds?: number }
  | { status: number; body: string; headers?: Record<string, string> }
  | { hangUp: true };

export interface Answer {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

/** One provider's protocol. `Body` is a request as it came; one of another shape throws and is refused. */
export interface Dialect<Body> {
  keyIn(headers: IncomingHttpHeaders): unknown;
  /** Throws where the request breaks one of the provider's limits. */
  read(
    body: Body,
    request: { path: string; bytes: number; headers: IncomingHttpHeaders },
  ): Pick<
    ProviderCall,
    | "model"
    | "text"
    | "images"
    | "videos"
    | "effort"
    | "schema"
    | "format"
    | "maxOutputTokens"
    | "temperature"
  >;
  reply(said: Required<Said>, body: Body): unknown;
  fail(failure: Failure, message: string, retryAfterSeconds?: number): Answer;
}

export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(message);
}

/** Walks the JPEG's segments to the one that holds its size. */
export function decodeImage(mediaType: string, base64: string): ReceivedImage {
  const jpeg = Buffer.from(base64, "base64");
  const isWhole =
    jpeg.length > 4 && jpeg.readUInt16BE(0) === 0xffd8 && jpeg.readUInt16BE(jpeg.length - 2) === 0xffd9;
  demand(mediaType === "image/jpeg" && isWhole, "Could not process image.");
  let at = 2;
  while (![0xffc0, 0xffc1, 0xffc2].includes(jpeg.readUInt16BE(at))) at += 2 + jpeg.readUInt16BE(at + 2);
  return { jpeg, height: jpeg.readUInt16BE(at + 5), width: jpeg.readUInt16BE(at + 7) };
}

export interface Schema {
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: unknown;
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  $defs?: Record<string, Schema>;
  definitions?: Record<string, Schema>;
}

/** The schema and every schema inside it. */
export function nodesOf(schema: Schema): Schema[] {
  const { properties, $defs, definitions, items, anyOf = [], oneOf = [] } = schema;
  const named = [properties, $defs, definitions].flatMap((group) => Object.values(group ?? {}));
  return [schema, ...[...named, ...(items ? [items] : []), ...anyOf, ...oneOf].flatMap(nodesOf)];
}

export function optionalKeysOf({ properties = {}, required = [] }: Schema): string[] {
  return Object.keys(properties).filter((key) => !required.includes(key));
}

export function retryAfterHeader(seconds: number | undefined): Record<string, string> {
  return seconds === undefined ? {} : { "retry-after": String(seconds) };
}
