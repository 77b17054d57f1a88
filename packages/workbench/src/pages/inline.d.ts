/** A script or a style sheet, bundled for a browser by scripts/inline.js. */
declare module 'inline:*' {
  const text: string;
  export default text;
}
