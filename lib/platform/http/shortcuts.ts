import type { IncomingMessage, ServerResponse } from "node:http";

export type Shortcut = (
  request: IncomingMessage,
  response: ServerResponse,
  params: Record<string, string>,
) => Promise<void>;

// On the global object, because the routes are in Next's bundle and the front is in the web process's own.
const shared = globalThis as { undertoneShortcuts?: Map<string, { pattern: RegExp; answer: Shortcut }> };
const shortcuts = (shared.undertoneShortcuts ??= new Map<string, { pattern: RegExp; answer: Shortcut }>());

/** From now on `answer` gets the POSTs to `route`, which reads like `/api/v1/projects/{projectId}/claim`. */
export function addShortcut(route: string, answer: Shortcut): void {
  const pattern = new RegExp(`^${route.replace(/\{(\w+)\}/g, "(?<$1>[\\w-]+)")}$`);
  shortcuts.set(route, { pattern, answer });
}

/** Undefined for a request that has none. So is any address with a query, an escape or a dot, which Next must read. */
export function takeShortcut(request: IncomingMessage, response: ServerResponse): Promise<void> | undefined {
  if (request.method !== "POST") return undefined;
  for (const { pattern, answer } of shortcuts.values()) {
    const match = pattern.exec(request.url ?? "");
    if (match) return answer(request, response, { ...match.groups });
  }
  return undefined;
}
