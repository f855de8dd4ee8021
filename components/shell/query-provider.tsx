"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { ApiError } from "@/lib/client/api";

function createClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // The server is often on this very machine, so the browser being offline says nothing about it.
      // Nothing is kept once a page is left: old counts would name the wrong next step.
      queries: {
        networkMode: "always",
        gcTime: 0,
        retry: (failures, error) => failures < 2 && error instanceof ApiError && error.isPassing,
      },
      mutations: { networkMode: "always" },
    },
  });
}

export function QueryProvider({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(createClient);
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}
