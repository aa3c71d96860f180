/** Set by the bundle from the webjar, on the pages that show code. */
declare const hljs: {
  getLanguage(name: string): object | undefined;
  highlight(text: string, options: { language: string; ignoreIllegals: boolean }): { value: string };
};
