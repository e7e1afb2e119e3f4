/** The message of each session's landing that failed, for the next try. */
export const messages = new Map<number, string>();
