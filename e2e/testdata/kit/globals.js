import * as stillroom from '/lib/index.js';
import * as kit from './kit.js';

Object.assign(globalThis, stillroom, kit);
