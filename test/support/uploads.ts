import type { Caller } from './client';

/** Sends a file in one piece, and returns the upload's id. */
export async function upload(caller: Caller, name: string, bytes: Uint8Array): Promise<string> {
  const { id } = await caller.ok('POST', 'uploads', { name, size: bytes.length });
  const response = await fetch(`${caller.base}/api/v1/uploads/${id}?offset=0`, {
    method: 'PUT',
    headers: { ...caller.headers, 'content-type': 'application/octet-stream' },
    body: bytes,
  });
  if (!response.ok) throw new Error(await response.text());
  return id;
}
