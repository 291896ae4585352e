export { stillroomProcessor } from './index.js';
