import { preambleOf } from '../groups.js';
import { asPath } from '../rules.js';
import { type Findings, quote } from './finding.js';
import { isRule, type Subject } from './subject.js';

const REGEX_SYNTAX = [
  /^\/?\^/, // ^/admin
  /\\[.dws?/]/, // \.pdf
  /\[(\^|\w{0,9}(a-[fz]|A-[FZ]|[01]-9))/, // [0-9], but not filter[size]
  /\([^()|]{1,40}\|[^()]{1,80}\)/, // (en|de)
  /[/(]\.\*|\.\+(\/|\)|\$?$)|[\])]\{\d/, // /.* or .+ or ]{2}
  /\w\$[/*|$]/, // .pdf$/
];
const SECRET_FILE =
  /\.(sql|env|pem|htpasswd|kdbx)(\.gz|\.zip)?\$?$|(backup|dump)[\w.-]{0,30}\.(zip|tar|t?gz)\$?$|\/(id_rsa|passwords?\.(txt|csv|xlsx?))/i;
const SECRET_WORD =
  /\/[._]?(top-?)?(secrets?|confidential|credentials|salaries|payroll|(db[_-]?)?backups?)([/$]|$)|\/(secret|confidential)[_-](admin|plans?|reports?|docs|files|keys?)/i;

/** Pages that many sites have and few mean to block. */
const COMMON_PAGES =
  `about advice articles blog books brands careers catalog categories community company contact courses
  deals design docs enterprise estimates events features forum free gallery guides help home items jobs learn locations
  menu news offers partners people pricing products projects recipes resources reviews services shop solutions store
  support team videos`.split(/\s+/);

export function* ruleBeforeGroup({ lines }: Subject): Findings {
  for (const each of preambleOf(lines)) {
    const isPace = ['crawl-delay', 'request-rate', 'visit-time'].includes(each.field);
    if (!isRule(each) && !isPace) continue;
    yield {
      code: 'rule-before-group',
      severity: isPace || each.value === '' ? 'warning' : 'error',
      line: each.line,
      message: 'No User-agent line stands above this line, so it binds no crawler.',
      fix: 'Put "User-agent: *" above it, or move it into a group.',
    };
  }
}

export function* missingSlash({ ruleLines }: Subject): Findings {
  for (const { line, value } of ruleLines) {
    if (/^[/*^]/.test(value)) continue;
    yield {
      code: 'missing-slash',
      severity: 'error',
      line,
      message: `Rules are compared with the path, which starts with "/", so search engines match nothing with ${quote(value)}.`,
      fix: `Write ${quote(/^[.?&]\w/.test(value) ? `/*${value}` : asPath(value))}.`,
    };
  }
}

export function* hashInRule({ ruleLines, texts }: Subject): Findings {
  for (const { line, field, value } of ruleLines) {
    const text = texts[line - 1] ?? '';
    const hash = text.indexOf('#');
    const isEverything = field === 'disallow' && /^\/?\**$/.test(value);
    // `/cart# the basket` is a comment that lacks only its space.
    if (hash < 0 || !text.endsWith(value, hash) || (/\s/.test(text[hash + 1] ?? '') && !isEverything)) continue;
    yield {
      code: 'hash-in-rule',
      severity: isEverything ? 'error' : 'warning',
      line,
      message: `"#" starts a comment, so the rule is ${quote(value)}${isEverything ? ' and blocks the whole site' : ''}.`,
      fix: 'Remove the rule: crawlers never request the part of a URL after "#". Put a space before a real comment.',
    };
  }
}

export function* regexSyntax({ ruleLines }: Subject): Findings {
  for (const { line, value } of ruleLines) {
    if (!REGEX_SYNTAX.some((sign) => sign.test(value))) continue;
    yield {
      code: 'regex-syntax',
      severity: 'warning',
      line,
      message: `${quote(value)} is no regular expression: every character but "*" and a final "$" matches only itself.`,
      fix: 'Use "*" for any text, and one line for each alternative.',
    };
  }
}

export function* severalPaths({ ruleLines }: Subject): Findings {
  for (const { line, value } of ruleLines) {
    if (!/[ \t]\/[\w*.]|(allow|user-agent|sitemap): /i.test(value)) continue;
    yield {
      code: 'several-paths',
      severity: 'warning',
      line,
      message: `${quote(value)} is read as one path with a space in it, so it matches none of its parts.`,
      fix: 'Give each rule a line of its own.',
    };
  }
}

export function* shortPrefix({ ruleLines }: Subject): Findings {
  for (const { line, field, value } of ruleLines) {
    if (field !== 'disallow' || !/^\/[a-z]{1,3}$/.test(value)) continue;
    const start = value.slice(1);
    const victim = COMMON_PAGES.find((page) => page.startsWith(start) && page.length > start.length + 1);
    if (!victim && start.length > 1) continue;
    yield {
      code: 'short-prefix',
      severity: 'warning',
      line,
      message: `This blocks every path that starts with "${value}", such as "/${victim ?? `${start}-page`}", not only that page or folder.`,
      fix: `Write "${value}/" for the folder and "${value}$" for the page, or "${value}*" if the prefix is meant.`,
    };
  }
}

export function* confidentialPath({ ruleLines }: Subject): Findings {
  for (const { line, field, value } of ruleLines) {
    // A pattern such as `/*.sql` points at no file.
    if (field !== 'disallow' || /\*./.test(value) || !(SECRET_FILE.test(value) || SECRET_WORD.test(value))) continue;
    yield {
      code: 'confidential-path',
      severity: 'warning',
      line,
      message: `Anyone can read this file, so the rule shows where ${quote(value)} is and does not protect it.`,
      fix: 'Put it behind a password or take it off the server, and remove the rule.',
    };
  }
}
