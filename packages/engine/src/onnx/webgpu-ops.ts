import type { OPS } from './ops.js';

export const WEBGPU_OPS: Partial<typeof OPS> = {};
