/** Each file of the site, and its integrity hash. The build defines it. */
declare const FILES: Record<string, string>;

/** A hash of all the files. The build defines it. */
declare const VERSION: string;
