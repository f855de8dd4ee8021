import nextVitals from "eslint-config-next/core-web-vitals";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

const TESTS = ["**/*.test.ts", "e2e/**", "testing/**", "*.config.{ts,mjs}"];
const SERVER = ["lib/pipeline", "lib/team", "lib/platform"];
const ENTRY_POINTS = ["app", "cli"];
const BROWSER = ["components", "lib/client"];

/** Imports run one way. `typesFrom` may lend their types, which leave nothing in the bundle. */
function layer(files, forbidden, typesFrom = []) {
  const rule = (folder, allowTypeImports) => ({
    group: [`@/${folder}`, `@/${folder}/**`],
    message: "See the layers in docs/architecture.md.",
    allowTypeImports,
  });
  const patterns = [
    ...[...forbidden, "testing"].map((folder) => rule(folder, false)),
    ...typesFrom.map((folder) => rule(folder, true)),
    { group: ["../../*"], message: "Reach other folders through @/, so that the layers can be checked." },
  ];
  return {
    files,
    ignores: TESTS,
    rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
  };
}

export default defineConfig(
  globalIgnores([
    ".next",
    "dist",
    "data",
    "test-results",
    "playwright-report",
    "next-env.d.ts",
    "lib/platform/database/generated",
  ]),
  // React's rules compile each file, which is slow, so they run only where React is.
  {
    files: ["app/**/*.tsx", "{components,lib/client}/**/*.{ts,tsx}"],
    ignores: TESTS,
    extends: [nextVitals],
  },
  tseslint.configs.strictTypeChecked,
  {
    languageOptions: { parser: tseslint.parser, parserOptions: { projectService: true } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  // Plain JavaScript carries its types in JSDoc, which tsc checks.
  { files: ["**/*.mjs"], rules: { "@typescript-eslint/explicit-function-return-type": "off" } },
  {
    files: TESTS,
    extends: [tseslint.configs.disableTypeChecked],
    rules: {
      "@typescript-eslint/explicit-function-return-type": "off",
      "@typescript-eslint/no-non-null-assertion": "off",
    },
  },
  layer(["lib/protocols/**", "lib/formats/**", "examples/**"], [...SERVER, ...ENTRY_POINTS, ...BROWSER]),
  layer(["lib/stats/**"], ["lib/protocols", "lib/formats", ...SERVER, ...ENTRY_POINTS, ...BROWSER]),
  layer(["lib/platform/**"], ["lib/pipeline", "lib/team", ...ENTRY_POINTS, ...BROWSER]),
  layer(["lib/team/**"], ["lib/pipeline", ...ENTRY_POINTS, ...BROWSER]),
  layer(["lib/pipeline/**"], [...ENTRY_POINTS, ...BROWSER]),
  layer(["lib/client/**"], [...ENTRY_POINTS, "components"], SERVER),
  layer(["components/**"], ENTRY_POINTS, SERVER),
  layer(["cli/**"], ["app", ...BROWSER]),
  layer(["app/**"], ["cli"]),
);
