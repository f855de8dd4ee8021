import path from "node:path";
import { beforeEach, vi } from "vitest";
import { scratchFolder } from "@/testing/make-video";
import { testStoreContract } from "@/testing/store-contract";

const home = scratchFolder();
beforeEach(({ task }) => void vi.stubEnv("UNDERTONE_DATA", path.join(home, task.id)));

testStoreContract();
