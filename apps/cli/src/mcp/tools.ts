import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { explain } from '../serve/faults.js';
import type { ModelFlags } from '../serve/model-options.js';
import { loadModels } from '../serve/models.js';
import { createOperations } from '../serve/operations.js';
import { requestSchemas } from '../serve/requests.js';
import type { Host } from '../verify.js';
import { anyDocument, anyTable, readersUnder } from './file-evidence.js';
import { openRoots } from './roots.js';

export interface McpFlags extends ModelFlags {
  root?: string[];
}

const VERDICTS =
  'Each result has a verdict (supported, refuted or unknown), a confidence, and the cells, calculation or sentences ' +
  'behind it. A verdict can be wrong, so read its evidence.';

export async function createMcpServer(flags: McpFlags, host: Host, version: string): Promise<McpServer> {
  const roots = await openRoots(flags.root);
  const operations = createOperations(await loadModels(flags, host), readersUnder(roots));
  const requests = requestSchemas(anyTable, anyDocument);
  const paths = roots.length
    ? `A path must lie under, or be relative to, one of: ${roots.join(', ')}.`
    : 'No path may be read, so send the evidence itself.';
  const annotations = { readOnlyHint: true, openWorldHint: false };

  function answer(work: Promise<Record<string, unknown>>, signal: AbortSignal): Promise<CallToolResult> {
    return work.then(
      (value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }], structuredContent: value }),
      (error) => ({ content: [{ type: 'text', text: explain(error, host.stderr, signal) }], isError: true }),
    );
  }

  const server = new McpServer({ name: 'adduce', version });
  server.registerTool(
    'verify_claims',
    {
      description: `Verify one or more claims against a table, or against documents. ${VERDICTS} ${paths}`,
      inputSchema: requests.many,
      annotations,
    },
    (request, { signal }) => answer(operations.many(request, signal), signal),
  );
  server.registerTool(
    'check_text',
    {
      description: `Check every sentence of a text against the tables and documents that bear on it. ${VERDICTS} ${paths}`,
      inputSchema: requests.text,
      annotations,
    },
    (request, { signal }) => answer(operations.text(request, signal), signal),
  );
  return server;
}
