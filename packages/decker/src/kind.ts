import type { ModelKind } from '@adduce/model-store';
import { modelFiles } from '@adduce/models';

export const KIND: ModelKind = { name: 'Decker', format: 'adduce-decker', version: 1, bundled: modelFiles.decker };
