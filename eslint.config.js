import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      // A variable that was never declared must not fall back on the window's `name` or `event`.
      "no-restricted-globals": ["error", "event", "length", "name", "parent", "status", "top"],
      "no-restricted-syntax": [
        "error",
        {
          selector: "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
          message: "What people wrote must stay text. Make elements and text nodes instead.",
        },
      ],
    },
  },
  // A report opens from disk, where modules cannot load. Only the workbench's scripts are modules.
  { files: ["templates/{live,scripts}/*.js"], languageOptions: { sourceType: "script" } },
  {
    files: ["templates/scripts/*.js"],
    languageOptions: {
      globals: { MESSAGES: "readonly", Report: "readonly", vegaEmbed: "readonly" },
    },
  },
  { files: ["templates/scripts/dom.js"], languageOptions: { globals: { Report: "off" } } },
];
