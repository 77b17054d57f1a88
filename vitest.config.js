import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { inlineForVite } from './scripts/inline.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const { paths } = JSON.parse(readFileSync(here('tsconfig.base.json'), 'utf8')).compilerOptions;

export default defineConfig({
  plugins: [inlineForVite],
  resolve: {
    alias: Object.entries(paths).map(([name, [file]]) => ({ find: new RegExp(`^${name}$`), replacement: here(file) })),
  },
  test: {
    include: ['packages/*/test/**/*.test.ts', 'test/**/*.test.ts'],
    testTimeout: 30_000,
    // Most tests wait out a gap rather than compute.
    maxWorkers: 4,
  },
});
