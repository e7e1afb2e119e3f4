// An excerpt of rendered markdown, as Markdown again.

const BLOCK = /^(p|h[1-6]|[uo]l|blockquote|table|pre|hr)$/;
const MARKS: Record<string, string> = { em: '*', strong: '**', del: '~~' };
const RULES: Record<string, string> = { center: ':-:', right: '--:' };

/** Words with no markup among them stay exactly as they read. */
export function markdownOf(excerpt: Element): string {
  return excerpt.querySelector(':not(p)') || excerpt.childElementCount > 1
    ? blocks(excerpt)
    : excerpt.textContent;
}

/** The blocks in `parent`. Words that stand between them make a block too. */
function blocks(parent: Element): string {
  let [text, words] = ['', ''];
  const add = (part: string, gap = '\n\n') => part && (text += (text && gap) + part);
  for (const node of parent.childNodes) {
    if (node instanceof Element && BLOCK.test(node.localName)) {
      add(words.trim());
      const isSublist = parent.localName === 'li' && node.matches('ul, ol[start="1"]');
      add(block(node), isSublist ? '\n' : undefined);
      words = '';
    } else words += inline(node);
  }
  add(words.trim());
  return text;
}

function block(element: Element): string {
  const { localName: tag, textContent: text } = element;
  if (element.hasAttribute('data-verbatim')) return text;
  switch (tag) {
    case 'p':
      return inlines(element).trim();
    case 'hr':
      return '---';
    case 'blockquote':
      return blocks(element).replace(/^/gm, '> ').replace(/^> $/gm, '>');
    case 'ul':
    case 'ol':
      return list(element);
    case 'table':
      return table(element);
    case 'pre': {
      const fence = backticks(text, 3);
      return `${fence}${element.getAttribute('data-language')}\n${text.replace(/\n$/, '')}\n${fence}`;
    }
    default:
      return `${'#'.repeat(Number(tag[1]))} ${inlines(element)}`;
  }
}

function list(element: Element): string {
  const start = element.getAttribute('start');
  const items = [...element.children].map((item, index) => {
    const marker = start === null ? '- ' : `${Number(start) + index}. `;
    return marker + blocks(item).replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`);
  });
  return items.join('\n');
}

/** Markdown has no table without a header, so the first row that is selected serves as one. */
function table(element: Element): string {
  const rows = [...element.querySelectorAll('tr')].map((row) => [...row.children]);
  const widest = rows.reduce((a, b) => (b.length > a.length ? b : a), []);
  const [header = [], ...body] = rows.map((cells) =>
    cells.map((cell) => inlines(cell).replaceAll('|', '\\|').replaceAll('\n', ' ')),
  );
  const unselected = Array<string>(widest.length - header.length).fill('');
  const rule = widest.map((cell) => RULES[cell.getAttribute('align') ?? ''] ?? '---');
  const lines = [[...unselected, ...header], rule, ...body];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function inlines(parent: Node): string {
  return [...parent.childNodes].map(inline).join('');
}

function inline(node: Node): string {
  const text = node.textContent ?? '';
  if (!(node instanceof Element)) return escaped(text);
  if (node.hasAttribute('data-verbatim')) return text;
  if (node.localName === 'br') return '\n';
  if (!text) return '';
  if (node.localName === 'code') {
    const [fence, pad] = [backticks(text, 1), text.includes('`') ? ' ' : ''];
    return fence + pad + text + pad + fence;
  }
  if (node.localName === 'a') return link(node);
  // A mark does not count with a space on its inner side.
  const [words, mark] = [inlines(node), MARKS[node.localName] ?? ''];
  return words.trim() ? words.replace(words.trim(), (core) => mark + core + mark) : words;
}

function link(element: Element): string {
  const target = element.getAttribute('href') ?? element.getAttribute('data-target') ?? '';
  const bang = element.hasAttribute('data-image') ? '!' : '';
  if (!bang && element.hasAttribute('href') && element.textContent === target) return target;
  return `${bang}[${inlines(element)}](${/[\s()]/.test(target) ? `<${target}>` : target})`;
}

/** Only what would surely turn into markup, so that paths and names stay as they read. */
function escaped(text: string): string {
  return text.replace(/`|\*(?=\S)|(?<=\S)\*|~(?=~)|(?<=\])\(/g, '\\$&');
}

/** More backticks than `text` has in a row. */
function backticks(text: string, atLeast: number): string {
  const runs = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), atLeast));
}
