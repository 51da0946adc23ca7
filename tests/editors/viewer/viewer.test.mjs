import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { PATIENCE, eventually, launchBrowser, screenshot, shows, texts } from '../support/browser.mjs';
import { openPicture } from '../support/pages.mjs';
import { FAMILY, GAME, ROUTE } from '../support/programs.mjs';

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

/** Tests a picture's page, which must also raise no error, keep to its policy and fetch nothing. */
function check(name, { viewport = { width: 1280, height: 800 }, ...picture }, action) {
  test(name, async () => {
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(PATIENCE);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => request.isNavigationRequest() || faults.push(request.url()));
    try {
      await openPicture(page, picture);
      await action(new Viewer(page), page);
      assert.deepEqual(faults, []);
    } finally {
      await screenshot(page, `viewer ${name}`);
      await page.close();
    }
  });
}

class Viewer {
  constructor(page) {
    this.page = page;
    this.cards = page.locator('.stage .card');
    this.picked = page.locator('.stage .card[aria-selected=true] .lines');
    this.details = page.locator('.details');
    this.position = page.locator('.position');
    this.sentence = page.locator('.sentence');
    this.tally = page.locator('.finder .tally');
    this.rows = page.locator('.outline .row');
  }

  card(text) {
    return this.cards.filter({ has: this.page.locator('.lines', { hasText: text }) }).first();
  }

  toned(tone, part = '.lines') {
    return this.page.locator(`.stage .tone-${tone} ${part}`);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The name and the bytes of the file that a key saves. */
  async saved(key) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(key)]);
    if (process.env.SCREENSHOTS) await download.saveAs(`${process.env.SCREENSHOTS}/${download.suggestedFilename()}`);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** The lines of text in the saved SVG, which must be well formed. */
  async savedTexts() {
    const { bytes } = await this.saved('s');
    return this.page.evaluate((text) => {
      const image = new DOMParser().parseFromString(text, 'image/svg+xml');
      if (image.querySelector('parsererror, script, img, foreignObject')) throw new Error(text);
      return Array.from(image.querySelectorAll('text'), (line) => line.textContent);
    }, bytes.toString());
  }

  async find(text) {
    await this.press('/');
    await this.page.keyboard.insertText(text);
  }

  count(expected) {
    return eventually(async () => assert.equal(await this.cards.count(), expected));
  }

  async assertApart() {
    const boxes = await this.cards.evaluateAll((cards) => cards.map((card) => card.getBoundingClientRect().toJSON()));
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    boxes.forEach((box, index) =>
      assert.ok(!boxes.slice(0, index).some((other) => meet(box, other)), 'two nodes overlap'),
    );
    const spilling = await this.cards.evaluateAll(
      (cards) => cards.filter((card) => card.querySelector('.lines').offsetWidth > card.clientWidth).length,
    );
    assert.equal(spilling, 0, 'text spills out of a node');
  }
}

const family = { program: FAMILY, query: 'grandparent(tom, Who)' };

check('an SLD tree shows resolvents, clauses and unifiers', family, async (viewer) => {
  await shows(viewer.toned('answer'), ['Who = ann', 'Who = pat']);
  await shows(viewer.toned('answer', '.caption'), ['program.pl:2 Who ↦ ann', 'program.pl:3 Who ↦ pat']);
  await viewer.card(/^parent\(tom,/).click();
  await shows(viewer.details, /Clause program\.pl:5 grandparent\(Old, Young\) :- .*Old ↦ tom/);
  await viewer.assertApart();
});

check('the slider, its keys and play step both ways', family, async (viewer, page) => {
  await shows(viewer.position, ['5 / 5']);
  await viewer.press('Home');
  await viewer.count(1);
  await viewer.press('ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft');
  await viewer.count(3);
  await shows(viewer.picked, /^parent\(bob, ?Who\)$/);
  await viewer.press('n');
  await shows(viewer.sentence, /Answer: Who = ann/);
  await page.getByRole('slider').fill('1');
  await viewer.count(2);
  await page.getByRole('button', { name: 'Play or pause' }).click();
  await viewer.count(5);
});

check('nodes are picked and folded by mouse and by keys', family, async (viewer) => {
  await viewer.card(/^parent\(tom,/).dblclick();
  await viewer.count(2);
  await shows(viewer.card(/^parent\(tom,/).locator('.fold'), ['+3']);
  await viewer.press('Enter');
  await viewer.count(5);
  await viewer.press('ArrowDown', 'ArrowDown', 'Shift+ArrowRight');
  await shows(viewer.picked, ['Who = pat']);
  await viewer.press('ArrowUp', 'Enter');
  await viewer.count(3);
  await viewer.press('End');
  await viewer.count(5);
});

check('dragging pans, the wheel zooms, and fit undoes both', family, async (viewer, page) => {
  const box = () => viewer.card('grandparent').boundingBox();
  const start = await box();
  await page.mouse.move(60, 300);
  await page.mouse.down();
  await page.mouse.move(160, 340);
  await page.mouse.up();
  await eventually(async () => assert.equal(Math.round((await box()).x - start.x), 100));
  await page.mouse.wheel(0, 200);
  await eventually(async () => assert.ok((await box()).width < 0.9 * start.width));
  await viewer.press('f');
  await eventually(async () => assert.deepEqual(await box(), start));
});

check('the theme follows the system, and has a key', family, async (viewer, page) => {
  const scheme = (expected) =>
    eventually(async () =>
      assert.equal(await page.evaluate(() => getComputedStyle(document.body).colorScheme), expected),
    );
  await scheme('light');
  await page.emulateMedia({ colorScheme: 'dark' });
  await scheme('dark');
  await viewer.press('t');
  await scheme('light');
});

const SINGLE = `man(tom). man(bob). man(joe).
married(tom).
single(X) :- man(X), \\+ married(X), !.
`;

check(
  'each outcome has its own mark, and a negation its frame',
  { program: SINGLE, query: 'single(Who)' },
  async (viewer, page) => {
    await shows(viewer.toned('answer'), ['Who = bob']);
    for (const [tone, mark] of [
      ['answer', 'success'],
      ['failure', 'failure'],
      ['pruned', 'pruned'],
    ]) {
      assert.ok((await viewer.toned(tone, `.icon-${mark}`).count()) > 0, tone);
    }
    await shows(page.locator('.legend'), /Success Failure Removed by a cut/);
    const frames = await page
      .locator('.drawing .frame')
      .evaluateAll((paths) => paths.map((path) => path.getBoundingClientRect().toJSON()));
    const framed = await viewer.cards.evaluateAll(
      (cards, rects) =>
        cards
          .filter((card) => {
            const { left, right, top, bottom } = card.getBoundingClientRect();
            return rects.some(
              (rect) => left < rect.right && rect.left < right && top < rect.bottom && rect.top < bottom,
            );
          })
          .map((card) => card.querySelector('.lines').textContent),
      frames,
    );
    assert.deepEqual(framed.sort(), ['married(bob)', 'married(tom)', 'true']);
    await viewer.assertApart();
  },
);

check(
  'a search shows its order, costs, frontier and path',
  { program: ROUTE, query: 'astar(road, guess, s, =(t), Path, Cost)' },
  async (viewer, page) => {
    await shows(viewer.toned('answer'), ['t g=5 h=0 f=5']);
    await shows(viewer.sentence, ['t is a goal. The path has 3 moves and costs 5.']);
    await shows(viewer.toned('success', '.tag'), /^1\n(2\n3|3\n2)$/);
    await viewer.assertApart();
    const frontier = page.locator('.details section', { hasText: 'Frontier' }).locator('tbody tr');
    await viewer.press('Home');
    await shows(frontier, ['b 1 1 2', 'a 4 1 5']);
    await viewer.press('ArrowRight');
    await shows(frontier, ['a 2 1 3', 'far 10 1 11']);
    await shows(viewer.sentence, ['Expand b: 2 successors (1 new, 1 cheaper).']);
    await frontier.getByRole('button', { name: 'far' }).click();
    await shows(viewer.picked, ['far g=10 h=1 f=11']);
  },
);

check(
  'an iterative search starts afresh in each round',
  { program: ROUTE, query: 'iddfs([A,B]>>road(A,B,_), s, =(t), Path)' },
  async (viewer) => {
    await shows(viewer.toned('answer'), /^t/);
    await viewer.press('Home');
    await shows(viewer.sentence, /^Round 1/);
    assert.equal(await viewer.toned('answer').count(), 0);
  },
);

check(
  'a game shows boards, values, windows and pruned moves',
  { program: GAME, query: 'alphabeta(move, value, top, Score, Moves)' },
  async (viewer, page) => {
    assert.deepEqual(await viewer.card('x . o').locator('.board').allTextContents(), ['x . o', '. x .']);
    await shows(viewer.toned('success', '.value'), ['3', '3', '3']);
    await shows(viewer.toned('pruned', '.caption'), ['d']);
    await viewer.card('≤ 2').click();
    await shows(viewer.details, /Min to move.*value ≤ 2 α on entry 3 β on entry ∞/);
    await viewer.assertApart();
    await viewer.press('Home');
    await shows(page.locator('.stage .value'), ['?']);
  },
);

check('an explanation is an outline that folds', { command: 'explain', ...family }, async (viewer, page) => {
  await shows(viewer.rows, /grandparent\(tom, ?ann\)[^]*parent\(tom, ?bob\).*program\.pl:\d[^]*parent\(bob, ?ann\)/);
  const all = await viewer.rows.count();
  await viewer.rows
    .filter({ hasText: /grandparent\(tom, ?ann\)/ })
    .last()
    .click();
  await shows(viewer.details, /Middle ↦ bob/);
  await viewer.press('ArrowLeft');
  assert.equal(await viewer.rows.count(), all - 2);
  await viewer.press('ArrowRight', 'ArrowDown');
  await shows(page.locator('.row[aria-selected=true]'), /^parent\(tom, ?bob\)/);
});

const HOSTILE = '</script><img src=x onerror=alert(1)><!--<script>';
const HOSTILE_PROGRAM = `:- use_module(library(search)). :- use_module(library(game)).
text('${HOSTILE}').
next(start, X) :- text(X).
move(start, X, X) :- text(X).
value(X, 0) :- text(X).
portray(X) :- text(X), write(X).
`;
for (const [command, query] of [
  ['trace', `text('${HOSTILE}'), text(X)`],
  ['trace', 'bfs(next, start, text, Path)'],
  ['trace', 'minimax(move, value, start, Score, Moves)'],
  ['explain', 'text(X)'],
]) {
  check(
    `markup stays text in ${command} of ${query.slice(0, 7)}`,
    { command, query, program: HOSTILE_PROGRAM },
    async (viewer, page) => {
      await shows(page.locator('.main'), /<\/script><img src=x/);
      assert.equal(await page.locator('img').count(), 0);
      assert.match((await viewer.savedTexts()).join('\n'), /<\/script><img src=x/);
    },
  );
}

const LARGE = ['--nodes', '10000'];
for (const [shape, program] of Object.entries({
  deep: 'p(N) :- p(s(N)).',
  bushy: 'p(_) :- length(L, 30), bits(L), fail. bits([]). bits([0|T]) :- bits(T). bits([1|T]) :- bits(T).',
  wide: 'p(_) :- between(1, inf, N), N < 0.',
  nested: 'p(N) :- \\+ p(N).',
})) {
  check(
    `a ${shape} tree of 10,000 nodes draws only what is in view`,
    { program, query: 'p(0)', options: LARGE },
    async (viewer, page) => {
      await page.locator('.partial').waitFor();
      await shows(viewer.position, /\/ (9,99\d|10,00\d)$/);
      await viewer.press('e', 'End');
      await viewer.picked.waitFor();
      assert.ok((await page.locator('*').count()) < 3000);
      const [last] = await texts(viewer.position);
      await viewer.press('ArrowLeft');
      assert.notEqual((await texts(viewer.position))[0], last);
      await viewer.press('f');
      await viewer.count(0);
      await page.mouse.click(480, 400);
      await viewer.picked.waitFor();
    },
  );
}

const DOUBLING = 'n(0).\nn(N) :- N > 0, M is N - 1, n(M), n(M).';

check(
  'a long proof opens folded, and unfolds to its end',
  { command: 'explain', program: DOUBLING, query: 'n(9)' },
  async (viewer, page) => {
    assert.ok((await viewer.rows.count()) <= 80);
    await viewer.press('e', 'End');
    const last = page.locator('.row[aria-selected=true]');
    await shows(last, /in place of/);
    await shows(page.locator('.row', { hasText: 'deeper goals' }), /deeper goals, not shown/);
    assert.ok((await last.boundingBox()).y < 800);
  },
);

check('a note keeps the case of its atom', { program: SINGLE, query: 'single(Who)' }, async (viewer) => {
  await viewer.find('can be proved');
  await shows(viewer.details.locator('> p'), ['married(tom) can be proved']);
});

check(
  'a caught exception is marked, and a conditional is no cut',
  { program: 'n(1). n(2).', query: 'catch(throw(up), _, true), ( n(X) -> true )' },
  async (viewer, page) => {
    await shows(page.locator('.legend'), /Success Pruned Exception, caught/);
    await viewer.card(/^throw/).click();
    await shows(viewer.details, /^Exception, caught caught at the query: up was thrown/);
  },
);

check(
  'rounding keeps different values apart',
  {
    program: `:- use_module(library(game)).
move(top, a, 1.0000001). move(top, b, 1.0000002). move(top, c, 0.333333333). move(top, d, 123456.75).
value(N, N) :- number(N).`,
    query: 'minimax(move, value, top, _, _)',
  },
  (_, page) => shows(page.locator('.stage .value'), ['123456.8', '1.0000001', '1.0000002', '0.33333', '123456.8']),
);

check('a node is found by its text, at any step', family, async (viewer, page) => {
  await viewer.press('Home');
  await viewer.find('who=');
  await shows(viewer.tally, ['1 of 2']);
  await shows(viewer.picked, ['Who = ann']);
  await viewer.press('Enter');
  await shows(viewer.picked, ['Who = pat']);
  await shows(page.locator('.found .lines'), ['Who = ann', 'Who = pat']);
  await viewer.press('Shift+Enter', 'f');
  await shows(viewer.tally, ['No match']);
  await viewer.press('Escape', 'ArrowUp');
  await shows(viewer.picked, /^parent\(bob,/);
});

check(
  'a row is found inside a fold, and an outline is saved',
  { command: 'explain', program: DOUBLING, query: 'n(5)' },
  async (viewer, page) => {
    await viewer.press('c', 'Control+f');
    await page.keyboard.insertText('n(3)');
    await shows(page.locator('.row[aria-selected=true]'), /^n\(3\)/);
    await viewer.press('Escape');
    assert.match((await viewer.savedTexts()).join('\n'), /n\(4\) .*program.pl:2[^]*n\(3\) .*\+\d+/);
  },
);

check('a picture is saved as it stands', family, async (viewer) => {
  await viewer.press('ArrowLeft');
  const lines = await viewer.savedTexts();
  assert.ok(lines.includes('Who = ann') && lines.includes('Who ↦ ann') && !lines.includes('Who = pat'));
  const [svg, png] = [await viewer.saved('s'), await viewer.saved('p')];
  assert.deepEqual([svg.name, png.name], ['grandparent.svg', 'grandparent.png']);
  assert.equal(png.bytes.toString('latin1', 1, 4), 'PNG');
  assert.equal(png.bytes.readUInt32BE(16), 2 * /width="(\d+)"/.exec(svg.bytes.toString())[1]);
});

for (const [kind, program, query, text] of [
  ['search', ROUTE, 'astar(road, guess, s, =(t), Path, Cost)', 'g=5 h=0 f=5'],
  ['game', GAME, 'alphabeta(move, value, top, Score, Moves)', '≤ 2'],
]) {
  check(`a ${kind} is saved`, { program, query }, async (viewer) => {
    assert.ok((await viewer.savedTexts()).includes(text));
    assert.ok((await viewer.saved('p')).bytes.length > 5000);
  });
}

const BITS = `bits([]).
bits([0|T]) :- bits(T).
bits([1|T]) :- bits(T).
odd(L) :- length(L, 11), bits(L), L == [1,1,0,1,0,0,1,0,1,1,1].`;

for (const [device, viewport] of Object.entries({
  desktop: { width: 1280, height: 800 },
  phone: { width: 340, height: 640 },
})) {
  check(
    `5,000 nodes are used by keys alone on a ${device}`,
    { program: BITS, query: 'odd(L)', viewport },
    async (viewer, page) => {
      const isOnScreen = async (locator) => {
        const { x, y, width, height } = await locator.boundingBox();
        return x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height;
      };
      const picks = async (pattern) => {
        await shows(viewer.picked, pattern);
        assert.ok(await isOnScreen(viewer.picked));
      };
      await shows(viewer.position, /\/ [5-9],\d{3}$/);
      for (const control of await page.locator('.tools button, .stepper button, .stepper input').all())
        assert.ok(await isOnScreen(control));
      assert.ok((await page.locator('.stage').boundingBox()).height > 0.35 * viewport.height);

      await viewer.press('Shift+ArrowDown', 'Shift+ArrowDown', 'Shift+End');
      await picks(/^bits/);
      await viewer.press('b');
      await picks(/^L = \[1,1,0,1/);
      await viewer.press('Home', 'PageDown');
      await shows(viewer.position, /^[2-5]\d\d /);
      await viewer.press('e', 'End', 'f');
      await viewer.count(0);
      await viewer.press('z');
      await picks(/==/);
      const before = (await viewer.picked.boundingBox()).y;
      await viewer.press('j');
      await eventually(async () => assert.ok((await viewer.picked.boundingBox()).y < before));
      await viewer.saved('p');
      await shows(page.locator('.partial'), /only the part in view/);
      await viewer.press('Escape');
      await viewer.find('[0,1,1,0,1,0,1,1,0,0,1] ==');
      await shows(viewer.tally, ['1 of 2']);
      await picks(/0,1,1,0,1,0,1,1,0,0,1/);
      assert.ok(await isOnScreen(page.getByLabel('Close the search')));
    },
  );
}

const FIB = `fib(0, 0).
fib(1, 1).
fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, G), fib(B, H), F is G + H.`;

check(
  'calls are nested, and get their results when they end',
  { program: FIB, query: 'once(fib(3, F)), \\+ fib(-1, _)', options: ['--calls', 'fib/2'] },
  async (viewer) => {
    await shows(viewer.toned('success').first(), /^fib\(3,\w+\) → fib\(3,2\)$/);
    await shows(viewer.toned('failure'), /^fib\(-1,\w+\)$/);
    await viewer.count(6);
    await viewer.assertApart();
    assert.ok((await viewer.savedTexts()).includes('→ fib(2,1)'));
    await viewer.press('Home', 'ArrowRight');
    await shows(viewer.toned('active'), /^fib\(3,\w+\)\nfib\(2,\w+\)$/);
    await viewer.press('End');
  },
);

check(
  'a search of the program claims nothing about its agenda',
  {
    program: 'e(a, b). e(b, a). e(b, c). go(c, _). go(X, S) :- e(X, Y), \\+ member(Y, S), go(Y, [Y|S]).',
    query: 'go(a, [a])',
    options: ['--states', 'e(From,To)'],
  },
  async (viewer, page) => {
    await viewer.press('Home', 'ArrowRight');
    await shows(viewer.sentence, ['Expand b: 2 successors (1 new, 1 seen before).']);
    assert.doesNotMatch(await page.locator('.viewer').innerText(), /dropped|Waiting|Frontier/);
  },
);
