import { stagePackages } from './stage.js';

// An install from a git URL is built on the machine that will run it.
stagePackages('release', { thisPlatformOnly: true });
