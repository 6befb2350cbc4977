import { z } from 'zod';
import { responses } from './responses.js';
import { ROUTES, requests } from './routes.js';

const REFUSALS = {
  400: 'Bad input.',
  401: 'The token is missing or wrong.',
  403: 'The request is from another origin, or for another host.',
  413: 'The body is too large.',
  415: 'The body is not sent as application/json.',
  429: 'The queue is full.',
  500: 'An unexpected fault.',
};

function content(type: z.ZodType) {
  // As input, a response's schema leaves room for fields that a later version adds.
  const { $schema, ...schema } = z.toJSONSchema(type, { io: 'input' });
  return { 'application/json': { schema } };
}

export function describeApi(version: string, hasToken: boolean) {
  const refusals = Object.fromEntries(
    Object.entries(REFUSALS).map(([status, description]) => [
      status,
      { description, content: content(responses.error) },
    ]),
  );
  const answer = (type: z.ZodType) => ({ 200: { description: 'It ran.', content: content(type) } });
  const posts = (Object.keys(ROUTES) as (keyof typeof ROUTES)[]).map((name) => {
    const { path, id, summary } = ROUTES[name];
    const post = {
      operationId: id,
      summary,
      security: hasToken ? [{ token: [] }] : [],
      requestBody: { required: true, content: content(requests[name]) },
      responses: { ...answer(responses[name]), ...refusals },
    };
    return [path, { post }];
  });
  const health = {
    operationId: 'health',
    summary: 'Whether the server is ready.',
    responses: answer(responses.health),
  };
  return {
    openapi: '3.1.0',
    info: { title: 'adduce', version, description: 'Checks a claim against evidence, and shows the evidence.' },
    paths: { ...Object.fromEntries(posts), '/health': { get: health } },
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}
