/** What was probably meant, where the spelling is too far off for Commander to guess. */
const HINTS: [mistake: RegExp, hint: string][] = [
  [
    /unknown command '[^']*[./:]/,
    'A command goes before the site, as in "mannerly crawl example.com" or "mannerly robots lint example.com".',
  ],
  [
    /unknown option '--(ignore|no|skip)-?robots/,
    'Nothing ignores robots.txt. For a site that is yours, supply its rules with --robots ORIGIN=FILE.',
  ],
];

/** Commander quotes a word that it does not know, such as --proxi=http://me:secret@proxy. */
const withoutSecrets = (message: string) =>
  message.replace(/(unknown option '[^=\n]*)=.*'/s, "$1'").replace(/'[^'\n]*:.*@/, "'…@");

/** Commander's message about a command line that it could not read, made safe to show and given a way forward. */
export function explainMistake(message: string): string {
  const hint = HINTS.find(([mistake]) => mistake.test(message))?.[1];
  if (hint) return `${withoutSecrets(message).split('\n')[0]}\n${hint}\n`;
  const needsHelp = /unknown (option|command)/.test(message) && !message.includes('Did you mean');
  return withoutSecrets(message) + (needsHelp ? 'Add --help to see what it takes.\n' : '');
}
