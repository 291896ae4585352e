// The page's parts, which meet in state.js. They hear of a change in this order, so a recording's
// room and zoom are settled before it gets an engine, and is cleaned and drawn.

import './job.js';
import './controls.js';
import './rooms.js';
import './player.js';
import './timeline.js';
import './cleaner.js';
import './pictures.js';
import './meters.js';
import './download.js';
import './microphone.js';
import './capture.js';
import './take.js';
import './files.js';
import './examples.js';
