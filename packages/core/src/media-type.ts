import { header, type ResponseHeaders } from '@mannerly/fetcher';

export function mediaType(headers: ResponseHeaders): string | undefined {
  return (
    header(headers, 'content-type')
      ?.match(/^[^;,]*/)?.[0]
      .trim()
      .toLowerCase() || undefined
  );
}

/** A body of no stated type is taken for HTML, as a browser would. */
export function isHtml(type: string | undefined): boolean {
  return type === undefined || type === 'text/html' || type === 'application/xhtml+xml';
}

export function isText(type: string | undefined): boolean {
  return type === undefined || /^text\/|[/+](?:xml|json|x-ndjson|javascript)$/.test(type);
}
