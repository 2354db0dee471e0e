// Tells who can open a link, from its host alone.

const THIS_MACHINE = /^(.*\.)?localhost$|^127\.[\d.]+$|^0\.0\.0\.0$|^\[::1?\]$/;
const HOME_NETWORK = [
  /^(10|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254)(\.\d+)+$/,
  // Carrier-grade NAT, 100.64.0.0/10.
  /^100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])(\.\d+)+$/,
  // Unique local and link-local IPv6.
  /^\[(f[cd]\w\w|fe[89ab]\w):/,
  /\.(local|lan|home|home\.arpa|internal|localdomain)$/,
  /^[^.[]+$/,
];

/**
 * @param {string} link
 * @returns {'machine' | 'home' | 'anywhere'}
 */
export function reachOf(link) {
  const host = new URL(link).hostname.replace(/\.$/, '');
  if (THIS_MACHINE.test(host)) return 'machine';
  return HOME_NETWORK.some((pattern) => pattern.test(host)) ? 'home' : 'anywhere';
}
