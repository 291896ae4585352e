'use client';

import '../../src/index.js';

export default () => <p>App Router</p>;
