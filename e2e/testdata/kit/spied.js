import './spy.js';
import '/lib/worklet.js';
