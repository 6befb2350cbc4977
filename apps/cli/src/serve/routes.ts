import { requestSchemas, sentDocument, sentTable } from './requests.js';

export const requests = requestSchemas(sentTable, sentDocument);

/** The API's routes, by the name of their operation and its schemas. */
export const ROUTES = {
  one: { path: '/v1/verify', id: 'verifyClaim', summary: 'Verify a claim.' },
  many: { path: '/v1/verify-all', id: 'verifyClaims', summary: 'Verify many claims against the same evidence.' },
  text: { path: '/v1/check', id: 'checkText', summary: 'Check every sentence of a text.' },
};
