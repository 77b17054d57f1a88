// usage: npm run bench -- [SCENARIO...] [--rounds N]
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '3' } },
});
const rounds = Number(values.rounds);
const known = readdirSync(new URL('scenarios', import.meta.url)).map((file) => basename(file, '.js'));
const chosen = positionals.length > 0 ? positionals : known;

if (!chosen.every((name) => known.includes(name)) || !Number.isInteger(rounds) || rounds < 1) {
  console.error(`usage: npm run bench -- [${known.join('|')}]... [--rounds N]`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, ${cpus()[0].model}`);
for (const name of chosen) {
  const scenario = await import(`./scenarios/${name}.js`);
  console.log(`\n${name}: ${scenario.description}`);
  await scenario.run({ rounds });
}
