import { createInterface } from 'node:readline';
import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import manifest from '../../../package.json' with { type: 'json' };
import { UNTRUSTED_NOTICE } from './tools/reply.js';
import type { Tool, ToolCall } from './tools/tool.js';

const PARSE_ERROR = { code: -32700, message: 'Parse error: each line must be one JSON message.' };

function serverOf(tools: Tool[]): McpServer {
  const server = new McpServer({ name: 'mannerly', version: manifest.version }, { instructions: UNTRUSTED_NOTICE });
  const annotations = { readOnlyHint: true, openWorldHint: true };
  for (const { name, description, schema, execute } of tools) {
    const config = { description, annotations, inputSchema: fromJsonSchema(schema) };
    server.registerTool(name, config, async (input, { mcpReq: { signal, notify, _meta } }) => {
      const progressToken = _meta?.progressToken;
      const onProgress: ToolCall['onProgress'] = (update) => {
        if (progressToken === undefined) return;
        // It fails only when the client has gone, which aborts the call too.
        notify({ method: 'notifications/progress', params: { progressToken, ...update } }).catch(() => {});
      };
      const { text, isError } = await execute(input, { signal, onProgress });
      return { content: [{ type: 'text', text }], isError };
    });
  }
  return server;
}

/** Serves the tools on standard input and output, until the input ends. */
export async function serve(tools: Tool[], onerror: (error: Error) => void): Promise<void> {
  const transport = new StdioServerTransport();
  const connection = serveStdio(() => serverOf(tools), { transport, onerror });
  // The SDK passes over a line that is not JSON, which would leave its sender waiting.
  for await (const line of createInterface({ input: process.stdin })) {
    try {
      if (line.trim()) JSON.parse(line);
    } catch {
      await transport.send({ jsonrpc: '2.0', error: PARSE_ERROR }).catch(onerror);
    }
  }
  await connection.close();
}
