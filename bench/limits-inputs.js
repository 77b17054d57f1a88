// Inputs that are hard for their size. Each function takes a count of rules, URLs, elements or pages.

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join('');

/** No prefix tells these rules apart, and each nearly matches `LONG_PATH`. */
export const wildcardRules = (count, end = 'b') =>
  `User-agent: *\n${times(count, (n) => `${n % 3 ? 'Disallow' : 'Allow'}: /*a*a*a*${n}${end}\n`)}`;
export const LONG_PATH = `/${'a'.repeat(2000)}`;

export const sitemap = (count, origin) =>
  `<urlset>${times(count, (n) => `<url><loc>${origin}/page/${n}</loc></url>\n`)}</urlset>`;

export const nested = (depth) =>
  `<title>Deep</title>${`${'<div>'.repeat(depth)}<p>Tide</p>${'</div>'.repeat(depth)}`.repeat(20)}`;

export const links = (count) => times(count, (n) => `<a href=/${n}>`);

export function pdf(pages) {
  const text = `BT /F 9 Tf 20 800 Td 12 TL ${'(High water comes later each day.) Tj T* '.repeat(40)}ET`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages}/Kids[${times(pages, (n) => `${n + 5} 0 R `)}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    `<</Length ${text.length}>>\nstream\n${text}\nendstream`,
    ...Array(pages).fill(
      '<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents 4 0 R>>',
    ),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [n, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${n + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${file}${table}trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
}
