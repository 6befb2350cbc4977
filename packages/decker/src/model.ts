import { type EncoderParams, encodeFirst } from '@adduce/encoders';
import { type Dropout, initLinear, type LinearParams, linear, type Random, type Tensors } from '@adduce/nn';
import {
  type AttentionPoolParams,
  attentionPool,
  initAttentionPool,
  initRgcn,
  maxPool,
  meanPool,
  type RgcnLayerParams,
  rgcn,
} from '@adduce/rgcn';
import * as tf from '@tensorflow/tfjs';
import type { DeckerConfig } from './config.js';
import { type HeadParams, initHead, type Judgement, judge } from './heads.js';
import { EDGE_KINDS } from './integral.js';

interface GraphParams {
  /** These two bring encodings, and concepts' embeddings, to the graph's width. */
  narrow?: LinearParams;
  concept?: LinearParams;
  layers: RgcnLayerParams[];
  fusion?: AttentionPoolParams;
}

/** A part that the configuration leaves out has no parameters. */
export interface DeckerParams {
  encoder: EncoderParams;
  graph?: GraphParams;
  commonsense: HeadParams;
  grounded?: HeadParams;
}

/** The logits are for supported, refuted and unknown. */
export interface DeckerOutput extends Judgement {
  /** The claim's attention to each fact, and then to each concept: `[B, F + C]`. */
  weights?: tf.Tensor2D;
}

export function initDecker(config: DeckerConfig, encoder: EncoderParams, random: Random): DeckerParams {
  const { facts, concepts, graphWidth, bases } = config;
  const { width } = config.encoder;
  const hidden = graphWidth ?? width;
  const widths = Array(config.graphLayers + 1).fill(hidden);
  const graph =
    facts + concepts === 0
      ? undefined
      : {
          narrow: graphWidth ? initLinear(random, width, hidden) : undefined,
          concept: concepts ? initLinear(random, width, hidden) : undefined,
          layers: initRgcn(random, { widths, relations: config.edgeTypes ? EDGE_KINDS.length : 1, bases }),
          fusion: config.pooling === 'attention' ? initAttentionPool(random, hidden) : undefined,
        };
  const summary = width + (graph ? hidden * (config.claimNode ? 2 : 1) : 0);
  const head = (classes: number) =>
    initHead(random, { summary, hidden, classes, pair: config.pairs && facts ? width : 0 });
  return { encoder, graph, commonsense: head(1), grounded: config.grounded ? head(3) : undefined };
}

/** Decker: encode the claim and its facts, reason over their graph with the concepts, then pool that and classify. */
export function forwardDecker(
  params: DeckerParams,
  config: DeckerConfig,
  batch: Tensors,
  random?: Random,
): DeckerOutput {
  const noise = random && { rate: config.dropout, random };
  function encode(name: string): tf.Tensor2D {
    const [ids, types, mask] = ['ids', 'types', 'mask'].map((key) => batch[`${name}.${key}`]);
    return encodeFirst(params.encoder, config.encoder, { ids, types, mask }, noise);
  }

  const claim = encode('claim');
  const facts = config.facts ? tf.gather(encode('fact'), batch['fact.rows']) : undefined;
  const concepts = config.concepts ? embedConcepts(params.encoder, config, batch) : undefined;
  const known = params.graph && reason(params.graph, config, { claim, facts, concepts }, batch, noise);
  const summary = tf.concat([claim, ...(known?.summaries ?? [])], 1);

  const pairs = facts && { states: facts, present: batch['fact.present'] };
  const free = judge(params.commonsense, summary, pairs, noise);
  if (!params.grounded) return { ...free, weights: known?.weights };
  const bound = judge(params.grounded, summary, pairs, noise);
  const choose = <T extends tf.Tensor>(grounded: T, other: T): T => {
    const share = tf.reshape(batch.grounded, [-1, ...grounded.shape.slice(1).map(() => 1)]);
    return tf.add(tf.mul(grounded, share), tf.mul(other, tf.sub(1, share)));
  };
  return {
    logits: choose(tf.sub(bound.logits, [0, 0, random ? 0 : config.unknownOffset]), free.logits),
    votes: bound.votes && free.votes && choose(bound.votes, free.votes),
    weights: known?.weights,
  };
}

/** The mean embedding of each concept's word pieces, `[B, C, D]`. */
function embedConcepts({ embeddings }: EncoderParams, { concepts, encoder }: DeckerConfig, batch: Tensors): tf.Tensor {
  const pieces = tf.mul(tf.gather(embeddings.words, batch['concept.ids']), tf.expandDims(batch['concept.shares'], 2));
  return tf.sum(tf.reshape(pieces, [pieces.shape[0], concepts, -1, encoder.width]), 2);
}

/** The R-GCN and the fusion. `summaries` are the pooled knowledge and the claim's last state. */
function reason(
  params: GraphParams,
  config: DeckerConfig,
  { claim, facts, concepts }: { claim: tf.Tensor2D; facts?: tf.Tensor; concepts?: tf.Tensor },
  batch: Tensors,
  noise?: Dropout,
): { summaries: tf.Tensor2D[]; weights?: tf.Tensor2D } {
  const narrow = <T extends tf.Tensor>(x: T) => (params.narrow ? linear(params.narrow, x) : x);
  const query = narrow(claim);
  const parts = [
    tf.expandDims(query, 1),
    facts && narrow(facts),
    params.concept && concepts && linear(params.concept, concepts),
  ];
  const nodes = tf.concat(parts.filter(Boolean) as tf.Tensor3D[], 1);
  const [own, knowledge] = tf.split<tf.Tensor3D>(rgcn(params.layers, nodes, batch, noise), [1, -1], 1);

  const mask = tf.concat([batch['fact.present'], batch['concept.present']].filter(Boolean), 1);
  const { pooled, weights } = params.fusion
    ? attentionPool(params.fusion, knowledge, { query, mask, heads: config.poolingHeads })
    : { pooled: (config.pooling === 'max' ? maxPool : meanPool)(knowledge, mask), weights: undefined };
  return { summaries: config.claimNode ? [pooled, tf.squeeze(own, [1])] : [pooled], weights };
}
