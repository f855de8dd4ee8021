import { endpoint } from "@/app/api/endpoint";
import { decidePair, decisionSchema } from "@/lib/pipeline/qa/decide";

export const PUT = endpoint(
  { summary: "Approve, reword or reject a QA pair, or take that back", body: decisionSchema },
  ({ actor, param, body }) => decidePair(actor, param("pairId"), body),
);
