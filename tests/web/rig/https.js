// A test certificate, and the server's own HTTPS with it.

import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { run } from './programs.js';
import { workplace } from './services.js';

export async function makeCertificate(folder) {
  const flags = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=office.test
    -addext subjectAltName=DNS:office.test,IP:127.0.0.1 -addext basicConstraints=CA:FALSE
    -keyout privkey.pem -out fullchain.pem`;
  await promisify(execFile)('openssl', flags.split(/\s+/), { cwd: folder });
  return join(folder, 'fullchain.pem');
}

/** Returns the path of its certificate. */
export async function startHttpsServer(t, port, publicUrl) {
  const { folder, close } = await workplace();
  const flags = {
    '--listen': '127.0.0.1:0',
    '--https-listen': `127.0.0.1:${port}`,
    '--public-url': publicUrl,
    '--tls-cert': await makeCertificate(folder),
    '--tls-key': join(folder, 'privkey.pem'),
    '--data-dir': folder,
    '--unlimited-from': '127.0.0.1',
  };
  const server = run(t, 'photofinish-server', Object.entries(flags).flat());
  t.after(() => server.stop().then(close));
  await server.line(/https:/);
  return flags['--tls-cert'];
}
