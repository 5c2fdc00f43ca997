import { expect } from 'chai';
import { afterHeading, textOfHtml } from '../../graders/lms/downloads/html-text';

describe('the text of a typed answer', () => {
  const lines = 'if a:\n  b\n\nc\n';
  const pages = {
    'a div that opens after bare text': 'if a:<div>&nbsp; b</div><div><br></div><div>c</div>',
    'nested divs': '<div><div>if a:</div><div><div>  b</div></div><br><div>c</div></div>',
    'paragraphs on lines of their own':
      '<p>if a:</p>\r\n  <p>&nbsp; b</p>\r\n<p><br /></p>\r\n<p>c</p>',
    'unclosed paragraphs': '<P>if a:<P>  b<br><br><P>c',
    'breaks with attributes': 'if a:<br class="x">\n  b<BR/>\n<br>\nc',
    'coloured code':
      '<pre>\n<code><span title="a > b">if</span> a:\n  <b>b</b>\n\n<i>c</i></code></pre>',
    'indentation between tags': '<div><b>if a:</b></div><div><span>  </span><b>b</b></div><br>c',
    'styles and comments': '<style>p > a {}</style><!-- <p>x</p> -->if a:<br>  b<br><br>c',
    'a table of lines':
      '<table><tr><td>if a:</td></tr>\n<tr><td>  b<br><br></td></tr><tr><td>c</td></tr></table>',
  };
  for (const [name, html] of Object.entries(pages))
    it(`keeps the lines of ${name}`, () => expect(textOfHtml(html)).to.equal(lines));

  it('reads every entity once', () => {
    expect(textOfHtml('&pi; &le; &amp;lt; &#128512; a < b &amp;&amp; c')).to.equal(
      'π ≤ &lt; 😀 a < b && c\n',
    );
  });

  it("leaves out the LMS's heading, and no other", () => {
    expect(textOfHtml(afterHeading('<h1>Lab</h1><h1>a</h1>b'))).to.equal('a\nb\n');
    expect(afterHeading('<p>a</p>')).to.equal('<p>a</p>');
  });
});
