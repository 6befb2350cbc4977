import type { NdArray } from '@adduce/nn/arrays';
import type { ElementType } from './graph-def.js';
import type { Builder } from './ops.js';

/** A tensor that stays on the device. Feeding `placeholder` and fetching `assigned` gives it its first value. */
export interface Variable {
  first: NdArray;
  read: string;
  placeholder: string;
  assigned: string;
  /** Emits the node that replaces its value, once the nodes in `after` have run. */
  assign(value: string, after?: string[]): string;
}

export const waitFor = (names: string[]) => names.map((name) => `^${name}`);

/** The addon can only fetch values, so an effect is run by fetching a number that waits for it. */
export function fetchable(emit: Builder['emit'], effects: string[]): string {
  const tensor: NdArray = { dtype: 'float32', shape: [], data: new Float32Array(1) };
  return emit('Const', waitFor(effects), { dtype: { type: 'float32' }, value: { tensor } });
}

export function declareVariable(emit: Builder['emit'], name: string, first: NdArray): Variable {
  const { dtype } = first;
  // CUDA has no int32 variables.
  const held = dtype === 'int32' ? 'int64' : dtype;
  const cast = (value: string, from: ElementType, to: ElementType) =>
    from === to ? value : emit('Cast', [value], { SrcT: { type: from }, DstT: { type: to } });
  const typed = { dtype: { type: held } } as const;
  const shape = { shape: first.shape };

  const handle = emit('VarHandleOp', [], { ...typed, shape, shared_name: name });
  const assign = (value: string, after: string[] = []) =>
    emit('AssignVariableOp', [handle, cast(value, dtype, held), ...waitFor(after)], typed);
  const placeholder = emit('Placeholder', [], { dtype: { type: dtype }, shape });
  const read = cast(emit('ReadVariableOp', [handle], typed), held, dtype);
  return { first, read, placeholder, assign, assigned: fetchable(emit, [assign(placeholder)]) };
}
