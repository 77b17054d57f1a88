import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A new CA, with a certificate for `names`. `https` is the second argument of `serve` or `serveProxy`. */
export function privateCa(names = 'DNS:a.test,DNS:www.a.test,DNS:proxy.test,IP:127.0.0.1') {
  const cwd = mkdtempSync(join(tmpdir(), 'mannerly-ca-'));
  const issue = (name, flags) => {
    const command = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=${name}`;
    execFileSync('openssl', `${command} -keyout ${name}.key -out ${name}.pem ${flags}`.split(' '), {
      cwd,
      stdio: 'pipe',
    });
    const [key, cert] = ['key', 'pem'].map((type) => readFileSync(join(cwd, `${name}.${type}`), 'utf8'));
    return { key, cert };
  };
  try {
    const root = issue('root', '-addext keyUsage=keyCertSign');
    const leaf = issue('leaf', `-CA root.pem -CAkey root.key -addext subjectAltName=${names}`);
    return { ca: root.cert, https: { scheme: 'https', create: (handle) => createServer(leaf, handle) } };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
