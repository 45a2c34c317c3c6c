// A static file server on the loopback interface.

import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

/** `intercept` receives each request first, and returns a truthy value if it handled it. Port 0 selects a free port. */
export async function serve(directory, { port = 0, intercept } = {}) {
  const serveFile = sirv(directory, { dev: true });
  const server = createServer(
    async (request, response) => (await intercept?.(request, response)) || serveFile(request, response),
  );
  await once(server.listen(port, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://localhost:${server.address().port}`, close };
}
