import { randomUUID } from 'node:crypto';
import { html, type Resource, type Section } from './resource.js';

const session = `session=${randomUUID()}`;
const token = randomUUID();

const loginPage = html(
  'Log in',
  `<form method="post">
    <input type="hidden" name="token" value="${token}">
    <input name="user" aria-label="User"> <input name="password" type="password" aria-label="Password">
    <button>Log in</button>
  </form>`,
);
const berths = html('Berths', '<table><tr><th>A1<td>Petrel<tr><th>A2<td>Marigold</table><a href="/logout">Log out</a>');

function seeOther(location: string, headers = {}): Resource {
  return { status: 303, headers: { location, ...headers }, type: 'text/plain', body: '' };
}

/** Pages behind a login. The user is `skipper`, and the password `spring-tide`. */
export const members: Section = {
  '/login': ({ form }) => {
    const isMember =
      form?.get('token') === token && form.get('user') === 'skipper' && form.get('password') === 'spring-tide';
    return isMember ? seeOther('/members/', { 'set-cookie': session }) : loginPage;
  },
  '/logout': () => seeOther('/', { 'set-cookie': 'session=; Max-Age=0' }),
  '/members/': ({ cookie }) => (cookie.includes(session) ? berths : seeOther('/login')),
};
