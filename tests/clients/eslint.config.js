import js from '@eslint/js';

export default [
  js.configs.recommended,
  {files: ['vscode/*.js'], languageOptions: {sourceType: 'commonjs', globals: {console: 'readonly'}}},
];
