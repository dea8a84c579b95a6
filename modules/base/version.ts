/** The release, as in package.json. A host that knows its commit adds it, as in "1.2.3+0a1b2c3". */
export const VERSION = "0.4.0";
