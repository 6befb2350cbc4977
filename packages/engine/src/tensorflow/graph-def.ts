import type { DType, NdArray } from '@adduce/nn/arrays';

export type ElementType = DType | 'bfloat16' | 'float64' | 'int64';

export type Attribute = boolean | number | string | { type: ElementType } | { shape: number[] } | { tensor: NdArray };

export interface NodeDef {
  name: string;
  op: string;
  /** A name with a leading `^` is only waited for. */
  inputs: string[];
  attributes: Record<string, Attribute>;
}

/** Each type's name and number in TensorFlow's `DataType`. */
export const DATA_TYPES = {
  float32: ['DT_FLOAT', 1],
  float64: ['DT_DOUBLE', 2],
  int32: ['DT_INT32', 3],
  uint8: ['DT_UINT8', 4],
  int64: ['DT_INT64', 9],
  bool: ['DT_BOOL', 10],
  bfloat16: ['DT_BFLOAT16', 14],
} as const;

export const TAG = 'serve';

/** Any version since TensorFlow 2 gives an empty shape the meaning of a scalar. */
const PRODUCER_VERSION = 1000;

const shapeText = (shape: number[]) => `{ ${shape.map((size) => `dim { size: ${size} }`).join(' ')} }`;

function tensorText({ dtype, shape, data }: NdArray): string {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  const content = bytes.toString('hex').replace(/../g, '\\x$&');
  return `{ dtype: ${DATA_TYPES[dtype][0]} tensor_shape ${shapeText(shape)} tensor_content: "${content}" }`;
}

function attributeText(value: Attribute): string {
  if (typeof value === 'boolean') return `b: ${value}`;
  if (typeof value === 'number') return `i: ${value}`;
  if (typeof value === 'string') return `s: "${value}"`;
  if ('type' in value) return `type: ${DATA_TYPES[value.type][0]}`;
  return 'shape' in value ? `shape ${shapeText(value.shape)}` : `tensor ${tensorText(value.tensor)}`;
}

/** A `saved_model.pbtxt`. Weights never go into it, so the text form is small enough, and needs no protobuf schema. */
export function savedModelText(nodes: NodeDef[], device: string): string {
  const lines = nodes.map(({ name, op, inputs, attributes }) => {
    const attrs = Object.entries(attributes).map(
      ([key, value]) => `attr { key: "${key}" value { ${attributeText(value)} } }`,
    );
    return `node { name: "${name}" op: "${op}" device: "${device}" input: ${JSON.stringify(inputs)} ${attrs.join(' ')} }`;
  });
  const graph = `graph_def {\n${lines.join('\n')}\nversions { producer: ${PRODUCER_VERSION} } }`;
  return `saved_model_schema_version: 1 meta_graphs { meta_info_def { tags: "${TAG}" } ${graph} }`;
}
