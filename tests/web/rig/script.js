/** Runs a tool with the `after` that the rig expects of a test. */
export async function script(work) {
  const cleanups = [];
  try {
    await work({ after: (cleanup) => cleanups.unshift(cleanup) });
  } finally {
    for (const cleanup of cleanups) await cleanup();
  }
}
