import type { RowId } from '../../inventory/dispatch/table.ts';

const CONTRACT =
  'List every operation, message and type, with its fields, errors and authentication. Note what is deprecated or left unspecified.';
const BUNDLE =
  'These files are built code. Beautify any that is minified in a scratch folder, tell the product from the libraries in them, and describe what each of its modules does.';
const BINARY =
  'Do not run these files. Find out what each is, what it links to, and what its symbols and strings show of its behaviour. Use a decompiler if one is installed.';
const RUN = 'Use a scratch copy or a container if you can, with made-up data and no real credential.';

/** What the agent of each row is to find out. It must do without a skill. */
export const JOBS_OF_ROWS: Record<RowId, string> = {
  'source-structured':
    'Read every file below, whole. Describe what each module is for, its entry points and public interface, the data that it keeps, what it calls, its settings, and how it fails.',
  'source-bundled': BUNDLE,
  'derived-beautified': BUNDLE,
  docs: 'Read the documentation below. List the features, concepts, settings, commands and limits that it promises, and what it says has changed or is deprecated.',
  tests:
    'Read every test below; do not run them. State the behaviour that they pin down, with concrete inputs and results, edge cases and errors. Note what is skipped.',
  community:
    'Read what users write about the product. Report how it is really used, what surprises them, and its known faults and workarounds, with links and dates.',
  sdk: 'Find the clients, plugins and integrations that others have built. Report which parts of the interface they rely on, and what they work around.',
  'runtime-cli': `Build and run each program. Record its commands, flags, output, errors and exit statuses. ${RUN}`,
  'runtime-web-ui': `Start the web interface and go through it. Record its pages, forms, states and errors. ${RUN}`,
  'runtime-behavior': `Start the product and send it requests. Record its answers, what it stores and logs, and how it starts, stops and fails. ${RUN}`,
  visual: 'Open the running interface in a browser. Record each screen with a picture, and the ways between them.',
  'binaries-managed': BINARY,
  'binaries-native': BINARY,
  'derived-decompiled': `${BINARY} Read those that are unpacked already as source code.`,
  openapi: CONTRACT,
  graphql: CONTRACT,
  protobuf: CONTRACT,
  'other-contracts': CONTRACT,
  'git-history':
    'Read the history with `git log`. Report how the product grew, the reasons given for its large decisions, what changes most often, and what was removed or reverted.',
};
