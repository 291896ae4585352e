import { BACKGROUND_PROCESSOR, LIVE_PROCESSOR } from '../protocol.js';
import { BackgroundProcessor } from './background.js';
import { LiveProcessor } from './live.js';

registerProcessor(LIVE_PROCESSOR, LiveProcessor);
registerProcessor(BACKGROUND_PROCESSOR, BackgroundProcessor);
