// The process that works out reports for the web server.
import { makeReport } from "@/lib/pipeline/reporter/reports";
import { serveErrands } from "@/lib/platform/side-process";

await serveErrands(makeReport);
