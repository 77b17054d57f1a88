// An agent loop that runs offline: the real tools, the demo site, and a script in the place of a model.
// usage: npx tsx examples/agent.ts
import { createTools, type ToolReply } from 'mannerly/agent';
import { startDemoSite } from './demo-site/server.js';

type Turn = { tool: string; input: object } | { answer: string };

const site = await startDemoSite();
const tools = createTools({ userAgent: 'HarbourAgent/1.0', allowPrivate: [site.url], delayMs: 0 });

/** Put your model here. Send it each tool's `name`, `description` and `schema`, and the replies so far. */
function decide([list, page, logbook]: ToolReply[]): Turn {
  if (!list) return { tool: 'map', input: { url: site.url } };
  if (!page) return { tool: 'fetch', input: { url: list.text.match(/http\S*tides/)?.[0] } };
  if (!logbook) return { tool: 'fetch', input: { url: `${site.url}office/logbook` } };
  const tide = page.text.match(/High water[^.]*\./)?.[0] ?? 'I found no tide table.';
  return { answer: logbook.isError ? `${tide} The site keeps its logbook closed to me.` : tide };
}

console.log('user: When is high water, and what does the logbook say?\n');
const replies: ToolReply[] = [];
let turn = decide(replies);
while ('tool' in turn) {
  const { tool: name, input } = turn;
  const tool = tools.find((each) => each.name === name);
  const reply = (await tool?.execute(input)) ?? { text: `There is no tool named ${name}.`, isError: true };
  console.log(`${name} ${JSON.stringify(input)}\n${reply.text.replace(/^/gm, '  ')}\n`);
  replies.push(reply);
  turn = decide(replies);
}
console.log(`agent: ${turn.answer}`);
await site.close();
