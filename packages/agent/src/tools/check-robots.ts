import { clientOf, reservationIn } from '@mannerly/fetcher';
import { rulesFor } from '../access.js';
import { targetOf } from '../target.js';
import { RESPECT, ruleText } from './refusal.js';
import { clipped, fieldLines, reply, shortList } from './reply.js';
import { defineTool, type Tool, type Toolbox, urlParameter } from './tool.js';

export function checkRobotsTool({ access }: Toolbox): Tool {
  return defineTool({
    name: 'check_robots',
    description:
      "Tell whether a site's robots.txt lets these tools fetch a URL, and which line decides, without fetching the " +
      'page. The other tools check this by themselves.',
    parameters: { url: urlParameter('A whole http or https URL.') },
    async run(input, { signal }) {
      const { url } = targetOf(input.url);
      const { agent, sitemaps } = await rulesFor(url, access, signal);
      const { robotsToken } = clientOf(access.fetch).door.settings;
      const { allowed, rule } = agent.check(url);
      const statements = agent.statements(url);
      const now = Date.now();
      const [gapMs, opensAt] = [agent.gapMs(now), agent.opensAt(now)];

      const findings = [];
      if (!allowed) findings.push(`Disallowed for ${robotsToken}. ${RESPECT}`);
      else if (access.purpose && reservationIn(statements, access.purpose)) {
        findings.push(`Reserved from ${access.purpose}, which these tools read for. ${RESPECT}`);
      } else findings.push(`Allowed for ${robotsToken}.`);
      if (gapMs > 0) findings.push(`The site asks for ${gapMs / 1000} s between requests.`);
      if (opensAt > now) findings.push(`It takes no visits before ${new Date(opensAt).toISOString()}.`);

      const lines = [
        ...statements.map(({ text }) => `Statement: ${clipped(text)}`),
        ...sitemaps.map((href) => `Sitemap: ${clipped(href)}`),
      ];
      return reply(findings, [...fieldLines({ Rule: rule && ruleText(rule) }), ...shortList(lines)]);
    },
  });
}
