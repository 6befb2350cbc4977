export { type LkaVerifier, loadVerifier, type VerifierOptions } from './verifier.js';
