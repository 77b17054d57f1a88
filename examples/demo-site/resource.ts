/** What the demo site answers on one path. */
export interface Resource {
  status?: number;
  headers?: Record<string, string>;
  type: string;
  body: string;
}

export interface Call {
  url: URL;
  cookie: string;
  /** The fields of a POST. */
  form: URLSearchParams | undefined;
}

/** A part of the site: each path, with the function that answers it. */
export type Section = Record<string, (call: Call) => Resource>;

export function html(title: string, content: string): Resource {
  const body = `<!doctype html><html lang="en"><title>${title}</title><h1>${title}</h1>${content}</html>`;
  return { type: 'text/html', body };
}
