import type { ErrorCode } from "@/lib/platform/errors";
import { isSomeoneElseSignedIn } from "./page-owner";

/** A refusal by the server, or with status 0, no answer at all. Its message is fit to show. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    /** What is wrong with each field of the request. */
    readonly fieldErrors: readonly { field: string; message: string }[] = [],
    /** Undefined where the answer was not Undertone's own. */
    readonly code?: ErrorCode,
  ) {
    super(message);
  }

  /** Whether the same request could succeed later. */
  get isPassing(): boolean {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

const API = "/api/v1";
const UNREACHABLE = "The server is not answering. Check that it is running, and your connection.";
const SOMEONE_ELSE = "Someone else has signed in on this browser. Reload the page to go on as them.";
const TIMEOUT_MS = 30_000;

type Query = Record<string, string | undefined>;

export function apiUrl(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return given.length > 0 ? `${API}${path}?${new URLSearchParams(given).toString()}` : `${API}${path}`;
}

function errorOf(status: number, body: string): ApiError {
  try {
    const problem = JSON.parse(body) as {
      detail: string;
      errors?: ApiError["fieldErrors"];
      code?: ErrorCode;
    };
    return new ApiError(status, problem.detail, problem.errors, problem.code);
  } catch {
    return new ApiError(status, status === 0 ? UNREACHABLE : `The server answered with status ${status}.`);
  }
}

interface Options {
  query?: Query;
  body?: unknown;
  /** For a request that may rightly take minutes. */
  patient?: boolean;
}

export async function api<T = undefined>(
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE",
  path: string,
  { query, body, patient }: Options = {},
): Promise<T> {
  if (isSomeoneElseSignedIn()) throw new ApiError(401, SOMEONE_ELSE);
  let status: number;
  let text: string;
  try {
    const response = await fetch(apiUrl(path, query), {
      method,
      headers: body === undefined ? undefined : { "content-type": "application/json" },
      body: body === undefined ? undefined : JSON.stringify(body),
      signal: patient ? undefined : AbortSignal.timeout(TIMEOUT_MS),
    });
    status = response.status;
    text = await response.text();
  } catch {
    throw errorOf(0, "");
  }
  if (status >= 400) throw errorOf(status, text);
  return (text === "" ? undefined : JSON.parse(text)) as T;
}

/** Throws what keeps the server from working. */
export async function checkHealth(): Promise<null> {
  const response = await fetch("/api/health", { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    () => undefined,
  );
  if (response?.ok) return null;
  throw errorOf(response?.status ?? 0, (await response?.text()) ?? "");
}

/** Through XMLHttpRequest, since fetch does not report how much of a body has gone. */
export function upload<T>(
  path: string,
  query: Query,
  file: Blob | FormData,
  onProgress: (share: number) => void,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", apiUrl(path, query));
    if (file instanceof Blob) request.setRequestHeader("content-type", "application/octet-stream");
    request.upload.onprogress = ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 1);
    request.onloadend = () => {
      if (request.status === 200) resolve(JSON.parse(request.responseText) as T);
      else reject(errorOf(request.status, request.responseText));
    };
    request.send(file);
  });
}
