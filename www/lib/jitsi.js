export { stillroomEffect } from './index.js';
