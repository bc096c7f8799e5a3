import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: ["engine/dist", "engine/src/abi.ts"] },
  js.configs.recommended,
  {
    files: ["**/*.ts", "**/*.tsx"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { project: "./tsconfig.json" } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": "off",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      // A name or a comment from a file must stay text.
      "no-restricted-syntax": [
        "error",
        {
          selector:
            ":matches(Identifier, JSXIdentifier)[name=/^(inner|outer|insertAdjacent|dangerouslySetInner)HTML$/]",
        },
      ],
    },
  },
  {
    // The rule cannot see that a class which extends a mixin's result is made by its base's constructor.
    files: ["engine/src/plugins/*/particles.ts"],
    rules: { "@typescript-eslint/no-unsafe-class-instance-assignment": "off" },
  },
  {
    files: ["**/*.js"],
    languageOptions: { globals: { URL: false, console: false, performance: false, process: false } },
  },
);
