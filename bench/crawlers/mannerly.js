import { crawl } from '../../dist/index.js';
import { politeness } from './jobs.js';

export async function run(job) {
  const pages = [];
  for await (const { url, status, contentType, title } of crawl(job.seeds, politeness(job))) {
    if (status === 200 && contentType?.startsWith('text/html')) pages.push({ url, title });
  }
  return pages;
}
