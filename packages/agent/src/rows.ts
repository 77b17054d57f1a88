import { isSuccess, type RowMapper } from '@mannerly/core';
import { canConvert } from './content/convert.js';
import { contentOf } from './content-of.js';

/** As a crawler's `mapper`, adds `markdown` and the page's dates to the row of each page that can be read. */
export const markdownRows: RowMapper = {
  name: 'markdown',
  binaries: ['application/pdf'],
  async map(row, page) {
    if (!isSuccess(page.status) || !page.downloaded || !canConvert(page.contentType)) return row;
    const { title, lang, description, published, modified, notes, markdown } = await contentOf(page);
    const found = { title, lang, description, published, modified, notes: notes.length > 0 ? notes : undefined };
    // What the row has already, such as a selected field of the same name, stands.
    const missing = Object.entries(found).filter(([name]) => Reflect.get(row, name) === undefined);
    return { ...row, ...Object.fromEntries(missing), markdown };
  },
};
