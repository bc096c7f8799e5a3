// Where files are, and fetching them.

/** Relative to the page or, in Node.js, to the working directory. */
export function urlOf(place: string | URL): URL {
  if (typeof location !== "undefined") {
    return new URL(place, typeof document !== "undefined" ? document.baseURI : location.href);
  }
  const isPath = typeof place === "string" && !/^(https?|file|data):/.test(place);
  return isPath ? process.getBuiltinModule("node:url").pathToFileURL(place) : new URL(place);
}

/** Returns the bytes, unless they are a web page. Many servers send their index.html for a file that they lack. */
export function unlessPage<Bytes extends Uint8Array>(bytes: Bytes, url: URL): Bytes {
  if (/^\s*<(!doctype html|html|!--|head|script)/i.test(new TextDecoder().decode(bytes.subarray(0, 256)))) {
    throw new Error(`cannot fetch ${url.href}: the server sent a web page instead, so it probably has no such file`);
  }
  return bytes;
}

export async function bodyOf(pending: Promise<Response>, url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await pending.catch((cause: unknown) => {
    throw new Error(`cannot fetch ${url.href}: ${String(cause)}`, { cause });
  });
  if (!response.ok) {
    throw new Error(`cannot fetch ${url.href}: ${response.status} ${response.statusText}`);
  }
  return unlessPage(new Uint8Array(await response.arrayBuffer()), url);
}

/** Reads from disk in Node.js, whose `fetch` does not. */
export function bytesAt(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  return url.protocol === "file:" && typeof process !== "undefined"
    ? process.getBuiltinModule("node:fs/promises").readFile(url)
    : bodyOf(fetch(url), url);
}
