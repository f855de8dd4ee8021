import { blueprintExchange } from "./blueprint/exchange";
import type { ProtocolExchange } from "./exchange";
import type { Protocol } from "./protocol";

const EXCHANGES: Readonly<Record<string, ProtocolExchange>> = { blueprint: blueprintExchange };

export function exchangeOf(protocol: Protocol): ProtocolExchange {
  const exchange = EXCHANGES[protocol.id];
  if (!exchange) throw new Error(`The protocol "${protocol.id}" has no file format.`);
  return exchange;
}
