import angular from 'angular-eslint';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['src/app/server/generated.ts', '.angular'] },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.recommended, typescript.configs.stylistic, angular.configs.tsRecommended],
    processor: angular.processInlineTemplates,
  },
  { files: ['**/*.html'], extends: [angular.configs.templateRecommended, angular.configs.templateAccessibility] },
);
