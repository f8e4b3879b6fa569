// undici is CommonJS, so a bundled `import('undici')` has no named exports. This module gives it some.
export { Agent, EnvHttpProxyAgent, fetch } from 'undici';
