// Builds dist/ without pnpm, because npm runs this when it installs the package from a git URL.
// With --quick it only adds and replaces JavaScript, which is safe while other processes run from dist/.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { inlineForEsbuild } from './inline.js';
import { licencesOf } from './licences.js';
import { readJson, root, run } from './run.js';

const dist = join(root, 'dist');
const types = join(dist, 'types');
/** Every crawl loads these. Bundled, with what we do not use shaken out, they cost a fraction of the start-up time. */
const BUNDLED = [
  'zod',
  'tldts',
  'ipaddr.js',
  'encoding-sniffer',
  '@exodus/bytes',
  'entities',
  'p-queue',
  'lru-cache',
  'structured-headers',
];

async function bundle() {
  const libraries = readdirSync(join(root, 'api')).map((file) => [basename(file, '.ts'), `api/${file}`]);
  const { dependencies, peerDependencies } = readJson('package.json');
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: { ...Object.fromEntries(libraries), cli: 'packages/cli/src/main.ts' },
    outdir: dist,
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    // One copy of each class, whichever entry it is imported from.
    splitting: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    target: 'node20.19',
    external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !BUNDLED.includes(name)),
    tsconfig: 'tsconfig.base.json',
    plugins: [inlineForEsbuild],
    metafile: true,
    write: false,
  });
  return [...outputFiles, { path: join(dist, 'LICENCES.txt'), text: licencesOf(Object.keys(metafile.inputs)) }];
}

function replaceFile({ path, text }) {
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  renameSync(draft, path);
}

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** tsc leaves `@mannerly/NAME` in declarations, and those packages are not published. */
function declare() {
  run('npx tsc --project tsconfig.build.json');
  const { paths } = readJson('tsconfig.base.json').compilerOptions;
  for (const file of filesUnder(types)) {
    const toRelative = (name) => {
      const target = relative(dirname(file), join(types, paths[name][0]));
      return `./${target.replaceAll(sep, '/').replace(/\.ts$/, '.js')}`;
    };
    writeFileSync(file, readFileSync(file, 'utf8').replace(/(?<=['"])@mannerly\/[\w-]+/g, toRelative));
  }
}

const { quick } = parseArgs({ options: { quick: { type: 'boolean' } } }).values;
const outputs = await bundle();
// Chunks go first, so that no entry names a file that is not there yet.
const isEntry = ({ path }) => dirname(path) === dist;
for (const output of outputs.toSorted((a, b) => isEntry(a) - isEntry(b))) replaceFile(output);

if (!quick) {
  const current = new Set(outputs.map(({ path }) => path));
  for (const file of filesUnder(dist)) if (!current.has(file)) rmSync(file);
  declare();
}
