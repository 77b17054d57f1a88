import { html, type Section } from './resource.js';

export const notes: Section = {
  '/': () =>
    html(
      'Harbour Notes',
      `<ul>
        <li><a href="/tides">Tide tables</a>
        <li><a href="/lights?utm_source=home">Lights and buoys</a>
        <li><a href="/office/logbook">The harbour office's logbook</a>
        <li><a href="https://weather.example/">The forecast, on another site</a>
      </ul>`,
    ),
  '/tides': () => html('Tide tables', '<p>High water is at 06:12 and 18:37. Mind the <a href="/lights">lights</a>.'),
  '/lights': () => html('Lights and buoys', '<p>The north pier flashes green. See the <a href="/chart">chart</a>.'),
  '/office/logbook': () => html('Logbook', '<p>robots.txt asks crawlers to stay out of the office.'),
  '/wrecks': () => html('Wrecks of the outer bank', '<p>No page links here: only the sitemap lists it.'),
};
