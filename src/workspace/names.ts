export const PACKETS = 'packets';
export const PACKET_LIST = `${PACKETS}/README.md`;
/** It also tells our folder from one of the user's own. */
export const PACKET_RECORD = `${PACKETS}/record.json`;
export const RUN_LOGS = `${PACKETS}/logs`;
