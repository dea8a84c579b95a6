/** The simulator uses the computer's network. Its build has this file in place of radio.ts. */
export default undefined;
