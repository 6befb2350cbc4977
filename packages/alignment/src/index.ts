export * from './heads.js';
export * from './interaction.js';
export * from './variants.js';
