import { afterAll, vi } from "vitest";

// Test files may share a process, which spares each the loading of the packages. Our own modules, with
// their state and mocks, still start afresh.
vi.resetModules();

afterAll(() => {
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  vi.useRealTimers();
});
