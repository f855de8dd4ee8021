import type { Endpoint } from "./endpoint";

export interface Route {
  method: string;
  /** `/api/v1/projects/{projectId}` */
  path: string;
  endpoint: Endpoint;
}

const FILES = import.meta.glob<Record<string, Endpoint>>(["./v1/**/route.ts", "./health/route.ts"]);

/** Every route of the API, from its files, so that neither the description nor the role test can miss one. */
export async function listRoutes(): Promise<Route[]> {
  const routes: Route[] = [];
  for (const [file, load] of Object.entries(FILES)) {
    const path = `/api${file.slice(1, -"/route.ts".length).replace(/\[(\w+)\]/g, "{$1}")}`;
    for (const [method, endpoint] of Object.entries(await load())) routes.push({ method, path, endpoint });
  }
  return routes;
}
