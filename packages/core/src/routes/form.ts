import { CrawlError, httpUrl } from '@mannerly/fetcher';
import type { FetchedPage } from '../page.js';
import type { HttpRequest } from '../request.js';
import { digest } from '../url/identity.js';
import type { Selection } from './types.js';

/** A list sends the field once for each value, and `null` leaves it out. */
export type FormFields = Record<string, string | number | readonly string[] | null>;

const SUBMIT_BUTTONS = 'button:not([type]), [type="submit" i]';

function valuesOf(form: Selection, pressed: Selection, fields: FormFields): URLSearchParams {
  const values = new URLSearchParams(form.serializeArray().map(({ name, value }): [string, string] => [name, value]));
  // As when Enter is pressed, the first button is sent, unless another was selected or the fields name one.
  const buttons = [...pressed, ...form.find(SUBMIT_BUTTONS)].map(({ attribs }) => attribs);
  const [first] = buttons;
  if (first?.name && !buttons.some(({ name = '' }) => Object.hasOwn(fields, name)))
    values.append(first.name, first.value ?? '');

  for (const [name, given] of Object.entries(fields)) {
    if (given === undefined) throw new CrawlError('ERR_INVALID_REQUEST', `The form field "${name}" is undefined.`);
    const [value, ...more] = [given ?? []].flat();
    if (value === undefined) values.delete(name);
    else values.set(name, String(value));
    for (const each of more) values.append(name, String(each));
  }
  return values;
}

/** The boundary follows from the values, so that the same form is the same request. */
function multipart(values: URLSearchParams): Pick<HttpRequest, 'headers' | 'body'> {
  const boundary = `mannerly-${digest(String(values))}`;
  const parts = [...values].map(([name, value]) => {
    const quoted = name.replace(/["\r\n]/g, encodeURIComponent);
    return `--${boundary}\r\nContent-Disposition: form-data; name="${quoted}"\r\n\r\n${value}\r\n`;
  });
  return {
    headers: { 'content-type': `multipart/form-data; boundary=${boundary}` },
    body: `${parts.join('')}--${boundary}--\r\n`,
  };
}

/** The request that a browser would make of a form. */
export function formRequest(page: FetchedPage, target: string | Selection, fields: FormFields = {}): HttpRequest {
  const selected = (typeof target === 'string' ? page.$(target) : target).first();
  const form = selected.closest('form');
  const { action, method = 'get', enctype = '' } = form.attr() ?? {};
  const url = form.length > 0 && httpUrl(action || page.url, page.base);
  if (!url) {
    const which = typeof target === 'string' ? ` matches "${target}" and` : '';
    throw new CrawlError('ERR_INVALID_REQUEST', `No form on ${page.url}${which} leads to an http or https URL.`);
  }

  const values = valuesOf(form, selected.filter(SUBMIT_BUTTONS), fields);
  if (method.toLowerCase() !== 'post') return { url: Object.assign(url, { search: String(values) }) };
  const { headers, body } = enctype.toLowerCase() === 'multipart/form-data' ? multipart(values) : { body: values };
  // Checks against request forgery, such as Django's, refuse a POST that does not say where its form was.
  return { url, method: 'POST', headers: { ...headers, origin: new URL(page.url).origin }, body };
}
