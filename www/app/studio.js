// The page's parts, in any order: each follows state.js.

import './capture.js';
import './cleaner.js';
import './controls.js';
import './download.js';
import './examples.js';
import './files.js';
import './learned.js';
import './meters.js';
import './microphone.js';
import './pictures.js';
import './player.js';
import './progress.js';
import './stretches.js';
import './take.js';
import './timeline.js';
import { update } from './state.js';

update({});
