// xterm.js writes style elements and style attributes, which the page's content security policy
// refuses. The policy does let a script use the CSS object model, so they are passed through that.

// A cell's own colour is set this way, on an element that we never get hold of first.
HTMLSpanElement.prototype.setAttribute = function (name, value) {
  if (name === 'style') this.style.cssText = value;
  else Element.prototype.setAttribute.call(this, name, value);
};

/** Applies the style elements in `root`, until the function that it returns is called. */
export function admitStyles(root: Element): () => void {
  const styles = [...root.querySelectorAll('style')];
  const sheet = new CSSStyleSheet();
  const copy = () => sheet.replaceSync(styles.map((style) => style.textContent).join('\n'));
  const changes = new MutationObserver(copy);
  for (const style of styles) changes.observe(style, { childList: true });
  copy();
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  return () => {
    changes.disconnect();
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((it) => it !== sheet);
  };
}
