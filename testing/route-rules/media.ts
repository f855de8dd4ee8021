import type { Rules } from "../route-rule";

export const rules: Rules = { "GET /items/{itemId}/poster": { from: "holder" } };
