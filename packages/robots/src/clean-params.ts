import type { Engine, Escapes } from './engines.js';
import { spellPattern, spellTarget } from './escapes.js';
import type { Line } from './lines.js';
import type { Octets } from './octets.js';
import { compilePattern, matches, type Pattern } from './pattern.js';
import { targetOf } from './target.js';

export function readCleanParam(value: Octets, escapes: Escapes): { names: string[]; pattern: Pattern } {
  const [list = '', path = '/'] = value.split(/[ \t]+/, 2);
  const names = [...new Set(list.split('&').filter(Boolean))].map((name) => spellPattern(name, escapes));
  return { names, pattern: compilePattern(path, escapes) };
}

/** The file's Clean-param lines, which bind every crawler wherever they stand. */
export class CleanParams {
  readonly #pathsByName = new Map<string, Pattern[]>();
  readonly #escapes: Escapes;

  constructor(lines: readonly Line[], { honours, syntax }: Engine) {
    this.#escapes = syntax.escapes;
    if (!honours.includes('clean-param')) return;
    for (const { field, value } of lines) {
      if (field === 'clean-param') this.#add(value);
    }
  }

  clean(url: string): string {
    if (this.#pathsByName.size === 0) return url;
    const [, base, query, fragment = ''] = /^([^?#]*)\?([^#]*)(.*)/s.exec(url) ?? [];
    if (!base || !query) return url;
    const pairs = query.split('&');
    const path = targetOf(base, this.#escapes);
    const names = pairs.map((pair) => spellTarget(pair.split('=', 1)[0] ?? '', this.#escapes));
    const dropped = new Set([...new Set(names)].filter((name) => this.#drops(name, path)));
    if (dropped.size === 0) return url;
    const kept = pairs.filter((_, i) => !dropped.has(names[i] ?? '')).join('&');
    return `${base}${kept && '?'}${kept}${fragment}`;
  }

  #add(value: string): void {
    const { names, pattern } = readCleanParam(value, this.#escapes);
    for (const name of names) {
      const paths = this.#pathsByName.get(name) ?? [];
      paths.push(pattern);
      this.#pathsByName.set(name, paths);
    }
  }

  #drops(name: string, path: string): boolean {
    return this.#pathsByName.get(name)?.some((pattern) => matches(pattern, path)) ?? false;
  }
}
