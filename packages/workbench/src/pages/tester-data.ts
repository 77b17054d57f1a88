/** What the tester opens with. */
export interface TesterData {
  origin: string | undefined;
  /** The live file as the editor shows it. */
  text: string;
  /** The live file's bytes in base64. Engines match bytes, and the text has lost those that are not UTF-8. */
  bytes: string;
  urls: readonly string[];
}
