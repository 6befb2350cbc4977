import type { ModelKind } from '@adduce/model-store';
import { modelFiles } from '@adduce/models';

export const KIND: ModelKind = { name: 'LKA', format: 'adduce-lka', version: 1, bundled: modelFiles.lka };
