// What is moved between the page and a worker, and not copied.

export const buffersOf = (values: unknown[]): Transferable[] =>
  values.flatMap((value) => (ArrayBuffer.isView(value) ? [value.buffer] : []));
