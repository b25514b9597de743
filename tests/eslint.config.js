// ESLint for the page and its tests. Run it from the top folder, as tools/test.sh does.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-implied-eval": "error",
      "no-eval": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
          message: "Users' text must stay text: build nodes with dom.js.",
        },
      ],
    },
  },
  { files: ["tools/{web,site}/**/*.js"], languageOptions: { globals: globals.browser } },
  // Tests also hold functions that run in the page.
  {
    files: ["tests/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
