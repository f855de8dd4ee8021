import { blueprintExchange } from "./blueprint/exchange";
import type { ProtocolExchange } from "./exchange";
import { partOf } from "./parts";
import type { Protocol } from "./protocol";

const EXCHANGES: Readonly<Record<string, ProtocolExchange>> = { blueprint: blueprintExchange };

export function exchangeOf(protocol: Protocol): ProtocolExchange {
  return partOf(EXCHANGES, protocol, "chains or QA pairs");
}
