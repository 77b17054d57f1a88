import type { Body } from './body.js';
import { CrawlError } from './errors.js';
import type { FinalAnswer } from './follow.js';

const NULL_BODY_STATUSES = new Set([204, 205, 304]);

/** Closes the spool file of a response that was dropped unread. */
const abandoned = new FinalizationRegistry<Body>((body) => body.discard());

function streamOf(body: Body): ReadableStream<Uint8Array> {
  const chunks = body.chunks();
  const stream = new ReadableStream<Uint8Array>({
    pull(controller) {
      const { done, value } = chunks.next();
      if (!done) return controller.enqueue(value);
      body.discard();
      controller.close();
    },
    cancel: () => body.discard(),
  });
  abandoned.register(stream, body);
  return stream;
}

/** The constructor of a Response cannot say where it came from. */
function located(response: Response, url: string, redirected: boolean): Response {
  const clone = () => located(Response.prototype.clone.call(response), url, redirected);
  const values = { url, redirected, type: 'basic', clone };
  for (const [name, value] of Object.entries(values))
    Object.defineProperty(response, name, { value, configurable: true });
  return response;
}

export function toResponse({ request, response, redirects }: FinalAnswer): Response {
  const { status, statusText, body } = response;
  const isEmpty = request.method === 'HEAD' || NULL_BODY_STATUSES.has(status) || status > 599;
  if (isEmpty) body?.discard();
  if (status > 599) throw new CrawlError('ERR_BAD_RESPONSE', `The status ${status} is not one of HTTP's.`);

  const content = isEmpty || !body ? null : body.isSpooled ? streamOf(body) : body.bytes();
  const result = new Response(content, { status, statusText: statusText?.replace(/[^\t -~]/g, '') });
  for (const [name, values = []] of Object.entries(response.headers)) {
    for (const value of [values].flat()) result.headers.append(name, value);
  }
  return located(result, request.url.href, redirects.length > 0);
}
