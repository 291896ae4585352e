import '../src/index.js';

export default () => <p>Pages Router</p>;
