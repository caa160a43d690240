/** Stamps stored digests. Raise it with any change to a reader, a detector or the digest, and they are made again. */
export const ANALYSIS_VERSION = 9;
