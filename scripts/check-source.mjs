// `tsc` and `eslint .` in one process, so that the types, which are most of the work of each, are worked out once.
import { ESLint } from "eslint";
import ts from "typescript";
import { ROOT } from "./run.mjs";

/** @type {ts.FormatDiagnosticsHost} */
const HOST = {
  getCanonicalFileName: (name) => name,
  getCurrentDirectory: () => ROOT,
  getNewLine: () => "\n",
};

/** @returns {ts.Program} */
function readProgram() {
  const config = ts.getParsedCommandLineOfConfigFile(
    `${ROOT}/tsconfig.json`,
    { incremental: false },
    {
      ...ts.sys,
      onUnRecoverableConfigFileDiagnostic(diagnostic) {
        console.log(ts.formatDiagnostic(diagnostic, HOST));
      },
    },
  );
  if (!config) process.exit(1);
  return ts.createProgram({
    rootNames: config.fileNames,
    options: config.options,
    configFileParsingDiagnostics: ts.getConfigFileParsingDiagnostics(config),
  });
}

/** @param {ts.Program} program @returns {boolean} */
function typesAreRight(program) {
  const diagnostics = ts.getPreEmitDiagnostics(program);
  console.log(ts.formatDiagnostics(diagnostics, HOST));
  return diagnostics.length === 0;
}

/** A warning fails it too. @param {ts.Program} program @returns {Promise<boolean>} */
async function lintIsClean(program) {
  const eslint = new ESLint({
    cwd: ROOT,
    overrideConfig: {
      files: ["**/*.{ts,tsx,mjs}"],
      // These are linted without types, and are outside the program.
      ignores: ["**/*.test.ts", "e2e/**", "testing/**", "*.config.{ts,mjs}"],
      languageOptions: { parserOptions: { projectService: false, programs: [program] } },
    },
  });
  const results = await eslint.lintFiles(".");
  console.log(await (await eslint.loadFormatter()).format(results));
  return results.every(({ messages }) => messages.length === 0);
}

const program = readProgram();
const passed = [typesAreRight(program), await lintIsClean(program)];
process.exitCode = passed.every(Boolean) ? 0 : 1;
