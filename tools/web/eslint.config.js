import js from "@eslint/js";
import ts from "typescript-eslint";

const PARSES_HTML = /^(innerHTML|outerHTML|insertAdjacentHTML)$/;

export default [
  { ignores: ["dist", "generated"] },
  js.configs.recommended,
  ...ts.configs.strictTypeChecked.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    files: ["**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-floating-promises": [
        "error",
        { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: "test" }] },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: `Identifier[name=${PARSES_HTML}]`,
          message: "Names and sources must stay text.",
        },
      ],
    },
  },
];
