// A static host as unhelpful as a course site: a sub-path, no compression and few MIME types.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The top of the repository. */
export const root = fileURLToPath(new URL("../../../", import.meta.url));

const base = "/course/lab/";
/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".mjs": "text/javascript" };

/**
 * @typedef {object} HostOptions
 * @property {string} [dir] The folder to serve; public/ by default.
 * @property {Record<string, string>} [pages] More files, by path.
 * @property {Record<string, string>} [headers] Sent with every file.
 * @property {(body: Buffer, response: import("node:http").ServerResponse, name: string) => unknown} [send]
 *   Sends a file that was found, in place of the usual way.
 */

/**
 * Serves a folder on a free port. `sent` lists each file served with its size.
 * @param {HostOptions} [options]
 */
export async function serve({ dir = join(root, "public"), pages = {}, headers = {}, send } = {}) {
  /** @type {{name: string, bytes: number}[]} */
  const sent = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    if (pathname === "/favicon.ico") return void response.writeHead(204).end();
    const name = pathname.replace(/\/$/, "/index.html").slice(base.length);
    const body = name in pages ? Buffer.from(pages[name]) : await readFile(join(dir, name)).catch(() => undefined);
    if (!body || !pathname.startsWith(base)) return void response.writeHead(404).end();
    sent.push({ name, bytes: body.length });
    response.setHeader("Content-Type", types[extname(name)] ?? "application/octet-stream");
    for (const [header, value] of Object.entries(headers)) response.setHeader(header, value);
    if (send) send(body, response, name);
    else response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}${base}`,
    /** The same host under a name that browsers treat as another site. */
    otherSiteUrl: `http://localhost:${port}${base}`,
    sent,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
