// `import text from 'inline:./file'` gives a script or a style sheet, bundled for a browser, as a string.
import { dirname, join, resolve } from 'node:path';
import { build } from 'esbuild';
import { root } from './run.js';

const PREFIX = /^inline:/;

const fileOf = (specifier, importer) => resolve(dirname(importer), specifier.replace(PREFIX, ''));

async function bundleForBrowser(file) {
  const { outputFiles } = await build({
    entryPoints: [file],
    bundle: true,
    minify: true,
    target: ['chrome117', 'firefox119', 'safari17.4'],
    tsconfig: join(root, 'tsconfig.base.json'),
    plugins: [inlineForEsbuild],
    write: false,
  });
  return outputFiles[0].text;
}

export const inlineForEsbuild = {
  name: 'inline',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: PREFIX }, ({ path, importer }) => ({
      path,
      namespace: 'inline',
      pluginData: fileOf(path, importer),
    }));
    onLoad({ filter: /./, namespace: 'inline' }, async ({ pluginData: file }) => ({
      contents: await bundleForBrowser(file),
      loader: 'text',
    }));
  },
};

// The ending keeps Vite from compiling the result as TypeScript or CSS.
const VIRTUAL = /^\0(.+)\.inlined$/;

export const inlineForVite = {
  name: 'inline',
  enforce: 'pre',
  resolveId: (specifier, importer) => (PREFIX.test(specifier) ? `\0${fileOf(specifier, importer)}.inlined` : null),
  async load(id) {
    const file = VIRTUAL.exec(id)?.[1];
    return file && `export default ${JSON.stringify(await bundleForBrowser(file))}`;
  },
};
