import { getDomain } from 'tldts';

/** The name under which a host is paced: `www.example.com` and `example.com.` are both `example.com`. */
export function hostName(hostname: string): string {
  const name = hostname.endsWith('.') ? hostname.slice(0, -1) : hostname;
  return name.startsWith('www.') ? name.slice(4) : name;
}

/** Private suffixes count, or every `*.github.io` would be one site. An IP address is its own domain. */
export function registrableDomain(hostname: string): string {
  return getDomain(hostname, { allowPrivateDomains: true, validateHostname: false }) ?? hostname;
}
