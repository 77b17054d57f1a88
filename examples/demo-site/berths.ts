import type { Section } from './resource.js';

const SHELL = `<!doctype html><html lang="en"><title>Loading</title>
<div id="app"></div><script src="/berths/app.js"></script></html>`;

const APP = `
// robots.txt closes the office, so a crawler's browser never sends this.
fetch('/office/visitors', { method: 'POST' }).catch(() => {});

fetch(location.pathname + 'data.json').then((answer) => answer.json()).then(({ title, text, links }) => {
  const element = (name, properties) => Object.assign(document.createElement(name), properties);
  document.title = title;
  document.querySelector('#app').append(
    element('h1', { textContent: title }),
    element('p', { textContent: text }),
    ...links.map(([href, textContent]) => element('a', { href, textContent })),
  );
});`;

function screen(path: string, title: string, text: string, links: [href: string, text: string][]): Section {
  return {
    [path]: () => ({ type: 'text/html', body: SHELL }),
    [`${path}data.json`]: () => ({ type: 'application/json', body: JSON.stringify({ title, text, links }) }),
  };
}

/** An app whose HTML is an empty shell: its text and links exist only once its script has run. */
export const berths: Section = {
  '/berths/app.js': () => ({ type: 'text/javascript', body: APP }),
  ...screen('/berths/', 'Free berths', 'One berth is free tonight.', [['/berths/north/', 'The north pier']]),
  ...screen('/berths/north/', 'The north pier', 'Berth 7 takes a draught of 2.4 m.', [['/berths/', 'All berths']]),
};
