import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { BINARY, ROOT, eventually, screenshot, shows } from '../support/browser.mjs';
import { FAMILY, GAME, ROUTE } from '../support/programs.mjs';
import { Workbench } from '../support/workbench.mjs';

const example = (name) => readFileSync(path.join(ROOT, 'examples', name), 'utf8');
const own = (name) => readFileSync(path.join(ROOT, 'tests/pictures/programs', name), 'utf8');

const files = {
  'astar.pl': own('own-astar.pl'),
  'depth.pl': own('own-depth-first.pl'),
  'negamax.pl': own('own-alphabeta.pl'),
  'eight_puzzle.pl': example('eight_puzzle.pl'),
  'tic_tac_toe.pl': example('tic_tac_toe.pl'),
  'expert.pl': `:- dynamic known/2.
diagnose(flu) :- ask(fever).
ask(Sign) :- format("~w? ", [Sign]), read(Reply), assertz(known(Sign, Reply)), Reply == yes.

?- known(Sign, Reply).
`,
  'bank.pl': `:- dynamic balance/1.
balance(100).
withdraw(N, Left) :- retract(balance(B)), Left is B - N, assertz(balance(Left)).
`,
  'animals.pl': `:- dynamic known/2.
animal(dog) :- ask(barks).
animal(cat) :- ask(meows).
ask(Sign) :- format("~w? ", [Sign]), read(Reply), assertz(known(Sign, Reply)), Reply == yes.
`,
  'other.pl': 'known(other, file).\n',
  'typo.plt': ':- begin_tests(typo).\ntest(a) :- true.\nTest(b) :- fail.\ntest(c) :- true.\n:- end_tests(typo).\n',
  'subject.pl': 'one(1).\ntwo(X) :- X = (2.\n',
  'subject.plt': ':- begin_tests(subject).\ntest(one) :- one(1).\n:- end_tests(subject).\n',
  'kept.pl': 'colour(red).\n\n?- colour(C).\n%@ C = red.\n',
  'family.pl': FAMILY,
  'route.pl': ROUTE,
  'game.pl': GAME,
  'slip.pl': 'small(X) :- X <= 3.\n',
  'script.pl': '#!/usr/bin/perl\nprint "hello\\n";\n',
  'empty.pro': '',
  'talk.pl': `greet(Name) :- write('Who are you? '), read(Name), format("Hello, ~w!~n", [Name]).
forever :- repeat, fail.
half(X, Y) :-
    atom_length('😀', _), Y is X / 0.

?- greet(Name).
?- forever.
?- half(1, Y).
`,
  'sums.plt': `:- begin_tests(sums).
test(right, X == 2) :- X is 1 + 1.
test(wrong, X == 3) :- X is 1 + 1.
:- end_tests(sums).

?- succ(1, X).
%@ X = 2.
`,
};

const code = new Workbench();
before(() => code.start({ files }));
after(() => code.stop());

function step(name, action) {
  test(name, async () => {
    try {
      await action();
    } finally {
      await screenshot(code.page, `vscode ${name}`);
    }
  });
}

/** The line and column of `part`, on the first line of a file that holds `text`. */
function placeOf(name, text, part = text) {
  const lines = files[name].split('\n');
  const line = lines.findIndex((each) => each.includes(text));
  return [line + 1, lines[line].indexOf(part) + 1];
}

const language = () => code.page.locator('[id="status.editor.mode"]');
const selection = () => code.page.locator('[id="status.editor.selection"]');
const session = () => code.panel.locator('.session span');
const controls = () => code.run.locator('.toolbar button');
const card = (text) =>
  code.run.locator('.stage .card', { has: code.panel.locator('.lines', { hasText: text }) }).first();

step('a Prolog file is Prolog, and a Perl script is Perl', async () => {
  for (const [name, expected] of [
    ['empty.pro', 'Prolog'],
    ['script.pl', 'Perl'],
    ['family.pl', 'Prolog'],
  ]) {
    await code.open(name);
    await shows(language(), [expected]);
  }
});

step('a clause is indented as it is typed', async () => {
  await code.open('empty.pro');
  // VS Code skips its rules for indentation while its colouring lags behind the typing.
  await eventually(async () => {
    await code.page.keyboard.press('Control+A');
    await code.page.keyboard.type('a :- \nb, \nc. \n', { delay: 100 });
    assert.equal(
      await selection()
        .innerText()
        .then((text) => text.trim()),
      'Ln 4, Col 1',
    );
  });
  await code.page.keyboard.press('ArrowUp');
  await code.page.keyboard.press('Home');
  await shows(selection(), ['Ln 3, Col 5']);
});

step('a diagnostic is shown and its fix applies', async () => {
  await code.open('slip.pl', 1, 16);
  await code.editor.locator('.squiggly-error').waitFor();
  await code.page.keyboard.press('Control+.');
  await code.page.locator('.action-widget .monaco-list-row.focused', { hasText: '=<' }).waitFor();
  await code.page.keyboard.press('Enter');
  await code.line('X =< 3').waitFor();
  await code.editor.locator('.squiggly-error').waitFor({ state: 'detached' });
});

step('Run shows the answers, and hover the substitution', async () => {
  await code.open('family.pl');
  await code.lens('Run', 'grandparent(tom, Who)');
  await code.answers(['1 ann', '2 pat']);
  await shows(code.status, /^2 answers · \d+ inferences · .* m?s$/);
  await code.hover('family.pl', 9, 22, /Who ↦ ann/);
});

step('Tree shows the SLD tree, and a pick selects the clause and sets the hover', async () => {
  await code.open('family.pl');
  await code.lens('Tree', 'grandparent(tom, Who)');
  await shows(code.run.locator('.stage .tone-answer .lines'), ['Who = ann', 'Who = pat']);
  await card('Who = pat').click();
  await code.command('View: Focus First Editor Group');
  await shows(selection(), /^Ln 3, Col \d+ \(1[67] selected\)$/);
  await card(/^parent\(tom,/).click();
  await code.hover('family.pl', 6, 13, /Old ↦ tom/);
});

step('a node is found, and the picture is saved beside its program', async () => {
  await code.press('Find a node');
  await code.page.keyboard.type('= pat');
  await shows(code.run.locator('.card[aria-selected=true] .lines'), ['Who = pat']);
  await code.page.keyboard.press('Escape');
  for (const [format, content] of [
    ['SVG', /^<svg [^]*Who = pat/],
    ['PNG', /^.PNG/],
  ]) {
    const file = code.path(`prolog/grandparent.${format.toLowerCase()}`);
    await code.press(`Save as ${format}`);
    await eventually(async () => assert.equal(await code.page.locator('.quick-input-box input').inputValue(), file));
    await code.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await eventually(() => assert.match(readFileSync(file, 'latin1'), content));
  }
});

step('a pick in an earlier tree counts until the next run', async () => {
  await code.ask('grandparent(Who, ann)');
  await code.hover('family.pl', 6, 13, /answer 1 of \?- grandparent\(Who, ann\)/);
  await code.panel.locator('[role=tab][title^="Tree"]').click();
  await card('Who = pat').click();
  await code.hover('family.pl', 6, 13, /picked node of \?- grandparent\(tom, Who\)/);
  await code.ask('grandparent(Who, pat)');
  await code.hover('family.pl', 6, 13, /answer 1 of \?- grandparent\(Who, pat\)/);
});

step('a failure offers its explanation', async () => {
  await code.open('family.pl', 10);
  await code.page.keyboard.press('Control+Enter');
  await shows(code.status, /^No answers/);
  await code.press('Why?');
  await shows(code.run.locator('.outline'), /parent\(ann,/);
  await code.run.locator('.outline button.place', { hasText: 'family.pl:7' }).first().click();
  await shows(selection(), /^Ln 7,/);
});

step('A* gives its path and its graph', async () => {
  await code.open('route.pl');
  await code.lens('Run', '?- astar');
  await code.answers(['1 [s,b,a,t] 5']);
  await code.lens('Tree', '?- astar');
  await shows(code.run.locator('.stage .tone-answer .lines'), ['t g=5 h=0 f=5']);
});

step('alpha-beta gives its line and its tree', async () => {
  await code.open('game.pl');
  await code.lens('Run', '?- alphabeta');
  await code.answers(['1 3 [left,a]']);
  await code.lens('Tree', '?- alphabeta');
  await shows(code.run.locator('.stage .tone-pruned .caption'), ['d']);
});

step('the panel follows the theme', async () => {
  const brightness = () =>
    card('x . o').evaluate((element) => Number(/[\d.]+/.exec(getComputedStyle(element).color)[0]));
  assert.ok((await brightness()) < 100);
  await code.page.emulateMedia({ colorScheme: 'dark' });
  await eventually(async () => assert.ok((await brightness()) > 150));
});

step('the A* example runs, draws and hovers', async () => {
  await code.open('eight_puzzle.pl', ...placeOf('eight_puzzle.pl', '?- solve(easy'));
  await code.lens('Run', '?- solve(easy');
  await shows(code.status, /^1 answer/);
  await code.hover('eight_puzzle.pl', ...placeOf('eight_puzzle.pl', '?- solve(easy', 'Moves'), /Moves ↦ 4/);
  await code.lens('Tree', '?- solve(easy');
  await shows(code.run.locator('.summary'), /astar found a path/);
});

step('the alpha-beta example runs, draws and hovers', async () => {
  const query = '?- best_play(alphabeta, bad_reply';
  await code.open('tic_tac_toe.pl', ...placeOf('tic_tac_toe.pl', query));
  await code.lens('Run', query);
  await code.answers(['1 1 [4,3,5,6,7]']);
  await code.hover('tic_tac_toe.pl', ...placeOf('tic_tac_toe.pl', query, 'Score'), /Score ↦ 1/);
  await code.lens('Tree', query);
  await shows(code.run.locator('.summary'), /alphabeta found the score 1/);
});

const offers = () => code.page.locator('.quick-input-list .monaco-list-row');
const patternBox = () => code.page.locator('.quick-input-box input');

/** What the picture visits in its first steps: a state, or a move. */
async function visits(count, pattern = /\[.*?\]/) {
  const states = [];
  for (let step = 0; step < count; step++) {
    await code.run.getByRole('slider').fill(String(step));
    await shows(code.run.locator('.position'), new RegExp(`^${step + 1} /`));
    states.push(pattern.exec(await code.run.locator('.sentence').innerText())?.[0]);
  }
  await code.press('Last step');
  return states;
}

step('Tree offers the graph of a hand-written A*, and keeps the choice', async () => {
  await code.open('astar.pl', ...placeOf('astar.pl', '?- astar'));
  await code.lens('Tree', '?- astar');
  await shows(offers().first(), /^Search graph of move\/2 ?move\(From, To\) h\(State, H\)/);
  await screenshot(code.page, 'vscode the menu of pictures');
  await code.page.keyboard.press('Enter');
  await shows(code.run.locator('.summary'), /^move\/2: 5 expanded/);
  // Each of these has f = 5, and every other successor has f = 7.
  assert.deepEqual(await visits(6), [
    '[2,8,3,1,6,4,7,0,5]',
    '[2,8,3,1,0,4,7,6,5]',
    '[2,0,3,1,8,4,7,6,5]',
    '[0,2,3,1,8,4,7,6,5]',
    '[1,2,3,0,8,4,7,6,5]',
    '[1,2,3,8,0,4,7,6,5]',
  ]);
  await shows(code.run.locator('.stage .tone-answer .lines'), ['123 804 765 g=5 h=0 f=5']);
  await code.lens('Run', '?- astar');
  await shows(code.status, /^1 answer/);
  await code.lens('Tree', '?- astar');
  await shows(code.run.locator('.summary'), /^move\/2: 5 expanded/);
});

step('a pattern that is never called gets a message, and another is chosen', async () => {
  await code.lens('Picture: search graph', '?- astar');
  await code.choose('Calls of another predicate');
  await shows(code.page.locator('.quick-input-message'), /The predicates/);
  await patternBox().fill('portray/1');
  await code.page.keyboard.press('Enter');
  await shows(code.run.locator('.problem'), /the query never called portray\/1 Choose another picture$/);
  await code.press('Choose another picture');
  await code.choose('Calls of best/4');
  await shows(code.run.locator('.summary'), /^6 calls/);
});

step('the pattern of a hand-written depth-first search is edited', async () => {
  await code.open('depth.pl', ...placeOf('depth.pl', '?- crossing'));
  await code.lens('Tree', '?- crossing');
  await offers().first().getByRole('button', { name: 'Edit the pattern' }).click();
  await eventually(async () => assert.equal(await patternBox().inputValue(), 'next_state(From, To)'));
  await patternBox().fill('next_state(From,To)');
  await code.page.keyboard.press('Enter');
  await shows(code.page.locator('.quick-input-message'), /The estimate/);
  await code.page.keyboard.press('Enter');
  await shows(code.run.locator('.summary'), /^next_state\/2: .* 11 moves/);
  // One cannibal crosses and can only come back. Then two cross, and one returns.
  assert.deepEqual(await visits(4), ['[3,3,left]', '[0,1,right]', '[0,2,right]', '[3,2,left]']);
});

step('a hand-written alpha-beta gets its game tree, or the plain tree', async () => {
  await code.open('negamax.pl', ...placeOf('negamax.pl', '?- play'));
  await code.lens('Tree', '?- play');
  await shows(
    offers().first(),
    /^Game tree of fvm\/6 ?fvm\(_, State, _, Alpha, Beta, Value\) move\(State, _, Move, Next\)/,
  );
  await code.page.keyboard.press('Enter');
  await shows(code.run.locator('.summary'), /^fvm\/6: \d+ positions visited, \d+ moves pruned/);
  // Each side takes the first empty square, and nobody has a line until the board is full.
  assert.deepEqual(await visits(6, /Start|move \d/), ['Start', ...[3, 4, 6, 7, 8].map((square) => `move ${square}`)]);
  await screenshot(code.page, 'vscode a hand-written alpha-beta');
  await code.press('Choose another picture');
  await code.choose('Plain tree');
  await shows(code.run.locator('.summary'), /nodes, [\d,]+ dead ends/);
});

step('the panel asks when the program reads', async () => {
  await code.open('talk.pl');
  await code.lens('Run', '?- greet');
  await shows(code.status, ['Waiting for your input']);
  await screenshot(code.page, 'vscode reading');
  await code.run.getByLabel('Input for the program').fill('ada.');
  await code.run.getByLabel('Input for the program').press('Enter');
  await shows(code.run.locator('.terminal'), ['Who are you? ada. Hello, ada!']);
  await code.answers(['1 ada']);
});

step('a tree waits for input too, and folds the output away', async () => {
  await code.lens('Tree', '?- greet');
  await shows(code.status, ['Waiting for your input']);
  await code.run.getByLabel('Input for the program').fill('bo.');
  await code.press('Send');
  await card('Name = bo').waitFor();
  await code.run.locator('summary', { hasText: 'Output' }).click();
  await shows(code.run.locator('.terminal'), ['Who are you? bo. Hello, bo!']);
});

step('Stop ends an endless query', async () => {
  await code.lens('Run', '?- forever');
  await shows(code.status, ['Running…']);
  await code.press('Stop');
  await shows(code.status, /^No answers, stopped/);
});

step('an error links to its goal', async () => {
  await code.lens('Run', '?- half');
  await shows(code.run.locator('.problem'), /zero.*talk\.pl:4/);
  await code.press('talk.pl:4');
  await shows(selection(), ['Ln 4, Col 36 (10 selected)']);
});

step('answers stream in, and Next and All go on', async () => {
  await code.ask('member(X, [1,2]) ; forever');
  await code.answers(['1 1', '2 2']);
  await shows(code.status, ['Running: 2 answers']);
  await code.press('Stop');
  await code.ask('between(1, 25, N)');
  await shows(code.status, /^10 answers, there may be more/);
  await shows(controls(), ['Next', 'All', 'Stop']);
  await code.press('Next');
  await shows(code.status, /^20 answers, there may be more/);
  await code.press('All');
  await shows(code.status, /^25 answers ·/);
  await code.answers(Array.from({ length: 25 }, (_, index) => `${index + 1} ${index + 1}`));
  await shows(controls(), []);
});

step('keys go on and stop', async () => {
  await code.ask('between(1, inf, N)');
  await shows(code.status, /^10 answers, there may be more/);
  await code.open('talk.pl');
  await code.page.keyboard.press('Shift+Alt+N');
  await shows(code.status, /^20 answers, there may be more/);
  await code.page.keyboard.press('Shift+Alt+X');
  await shows(code.status, /^20 answers, stopped/);
  await shows(controls(), []);
});

step('the next query of the box closes an open one', async () => {
  await code.ask('between(1, 99, Open)');
  await shows(controls(), ['Next', 'All', 'Stop']);
  await code.ask('Later = 1');
  await code.panel.getByRole('tab', { name: 'Open' }).click();
  await shows(code.status, /^10 answers/);
  await shows(controls(), []);
});

step('the box remembers a dialogue, and a run from the file is fresh', async () => {
  await code.open('expert.pl');
  await code.ask('diagnose(Illness)');
  await code.run.getByLabel('Input for the program').fill('yes.');
  await code.press('Send');
  await code.answers(['1 flu']);
  await code.lens('Run', '?- known');
  await shows(code.status, /^No answers/);
  await shows(code.run.locator('.how'), ['fresh run']);
  await screenshot(code.page, 'vscode fresh run');
  await code.ask('assertz(known(cough, no)), repeat, fail');
  await shows(code.status, ['Running…']);
  await code.ask('known(S, R)');
  await shows(code.status, ['Waiting for its turn']);
  await screenshot(code.page, 'vscode queued');
  await code.press('Stop that query');
  await code.answers(['1 fever yes', '2 cough no']);
  await shows(code.run.locator('.problem'), []);
  await shows(session(), /^Session of expert\.pl/);
});

step('Reset and an edit reload the program, and the panel says so', async () => {
  await code.panel.getByRole('button', { name: 'Reset' }).click();
  await shows(session(), /is gone, because the session was reset/);
  await code.ask('known(_, _) ; assertz(known(rash, yes)), fail');
  await shows(code.status, /^No answers/);
  await shows(code.run.locator('.problem'), /^The program was reloaded, because the session was reset/);
  await code.ask('known(Sign, yes)');
  await code.answers(['1 rash']);
  await code.open('expert.pl', 4);
  await code.page.keyboard.insertText('% edited');
  await shows(session(), /is gone, because expert\.pl has changed/);
  await screenshot(code.page, 'vscode session ended');
  await code.press('Run again');
  await shows(code.status, /^No answers/);
  await shows(code.run.locator('.problem'), /^The program was reloaded, because expert\.pl has changed/);
});

step('an edit to an unrelated file leaves the answers as they are', async () => {
  await code.ask('between(1, 25, M)');
  await shows(code.status, /^10 answers/);
  await code.open('slip.pl', 2);
  await code.page.keyboard.insertText('?- small(1).');
  await code.line('⇒').waitFor();
  await code.press('Next');
  await shows(code.status, /^20 answers/);
  assert.ok(await code.run.locator('.banner').isHidden());
});

step('Why? and the tree of a run show that run, and change nothing', async () => {
  await code.open('bank.pl');
  await code.ask('withdraw(30, Left)');
  await code.answers(['1 70']);
  await code.press('Why?');
  await shows(code.run.locator('.outline'), /answer 1: Left = 70/);
  await code.panel.locator('.query-bar').getByRole('button', { name: 'Tree' }).click();
  await shows(code.run.locator('.stage .tone-answer .lines'), ['Left = 70']);
  await code.ask('balance(B)');
  await code.answers(['1 70']);
  await code.ask('withdraw(30, Left)', 'Tree');
  await shows(code.run.locator('.stage .tone-answer .lines'), ['Left = 40']);
  await code.ask('balance(Now)');
  await code.answers(['1 40']);
});

step('Why? says so when the answer does not come again', async () => {
  await code.ask('get_time(T)');
  await code.press('Why?');
  await shows(code.status, ['Not reproduced']);
  await shows(code.run.locator('.problem'), /^That answer cannot be explained: asked again, the query gives T = /);
});

step('a dialogue pauses after an answer', async () => {
  await code.open('animals.pl');
  await code.ask('animal(A)');
  await code.run.getByLabel('Input for the program').fill('yes.');
  await code.press('Send');
  await code.answers(['1 dog']);
  await shows(controls(), ['Next', 'All', 'Stop']);
  await code.ask('known(Q, B)');
  await code.answers(['1 barks yes']);
});

step('the same query goes to the editor that was focused since', async () => {
  await code.open('other.pl');
  await shows(code.panel.locator('.query-bar .file'), ['other.pl']);
  await code.ask('known(Q, B)');
  await code.answers(['1 other file']);
  await code.open('animals.pl');
  await code.ask('known(Q, B)');
  await code.answers(['1 barks yes']);
});

step('program text stays text', async () => {
  await code.ask("X = '<img src=x><b>bold</b>', write(X)");
  await code.answers(["1 '<img src=x><b>bold</b>'"]);
  await shows(code.run.locator('.terminal'), ['<img src=x><b>bold</b>']);
  assert.equal(await code.panel.locator('img, b').count(), 0);
});

step('a strategy is chosen for a query', async () => {
  await code.open('family.pl');
  await code.lens('Strategy', 'grandparent(tom, Who)');
  await code.choose('Breadth first');
  await code.answers(['1 ann', '2 pat']);
  assert.equal(await code.panel.getByLabel('Strategy').inputValue(), 'bfs');
  await shows(code.run.locator('.how'), ['bfs', 'fresh run']);
});

step('a strategy does not pass to the next query', async () => {
  await code.ask('parent(tom, Child)');
  await code.answers(['1 bob']);
  await shows(code.run.locator('.how'), []);
  await code.panel.getByLabel('Strategy', { exact: true }).selectOption('iddfs');
  await code.ask('parent(Parent, bob)');
  await shows(code.run.locator('.how'), ['iddfs']);
  await code.ask('grandparent(tom, Who)');
  await code.answers(['1 ann', '2 pat']);
  await shows(code.run.locator('.how'), []);
});

step('an edit marks the results as old', async () => {
  await code.open('family.pl', 4);
  await code.page.keyboard.insertText('parent(bob, joe).');
  await shows(code.run.locator('.banner span'), ['family.pl has changed since this run.']);
  await code.press('Run again');
  await code.answers(['1 ann', '2 pat', '3 joe']);
  await code.run.getByRole('button', { name: 'Why?' }).last().click();
  await shows(code.run.locator('.outline'), /answer 3: Who = joe/);
});

step('Record writes the answers below a query', async () => {
  await code.lens('Record', 'grandparent(bob, Who)');
  await code.line('%@ false.').waitFor();
});

step('Record keeps the answers of a broken program, and says why', async () => {
  await code.open('kept.pl', 1, 11);
  await code.page.keyboard.press('Delete');
  await code.editor.locator('.squiggly-error').first().waitFor();
  await code.lens('Record', '?- colour');
  await shows(code.notifications, /The file is unchanged\. .*not recorded: .*kept\.pl/);
  await shows(code.editor.locator('.view-line', { hasText: '%@' }), ['%@ C = red.']);
  await screenshot(code.page, 'vscode not recorded');
  await code.open('kept.pl', 4);
  await code.page.getByRole('button', { name: 'Go to the Error' }).click();
  await shows(selection(), /^Ln 1,/);
});

step('a place in a linked file opens in the tab of the link', async () => {
  code.write('elsewhere/real.pl', 'boom(X) :-\n    X is 1 / 0.\n');
  symlinkSync(code.path('elsewhere/real.pl'), code.path('prolog/linked.pl'));
  await code.open('linked.pl');
  await code.ask('boom(X)');
  await code.press('linked.pl:2');
  await shows(selection(), ['Ln 2, Col 15 (10 selected)']);
  assert.match(await code.editor.getAttribute('data-uri'), /linked\.pl$/);
});

step('the Test Explorer runs plunit tests and recorded answers', async () => {
  await code.open('sums.plt');
  await code.command('Testing: Focus on Test Explorer View');
  const row = (label) => code.page.locator(`.test-explorer .monaco-list-row[aria-label*="${label}"]`);
  await row('sums.plt').waitFor();
  await code.command('Test: Run All Tests');
  await row('sums.plt (Failed)').click({ modifiers: ['Alt'], position: { x: 12, y: 10 } });
  await eventually(async () => {
    for (const folded of await code.page.locator('.test-explorer [aria-expanded=false] .monaco-tl-twistie').all())
      await folded.click({ timeout: 2000 });
    for (const label of ['right (Passed)', 'wrong (Failed)', 'succ(1, X) (Passed)'])
      assert.equal(await row(label).count(), 1, label);
  });
});

step('the message of a failed test takes the place of its verdict', async () => {
  await code.editor.locator('.test-error-content-widget').waitFor();
  await shows(code.line('test(right'), /1 \+ 1\. ?\S/);
  await shows(code.line('test(wrong'), ['test(wrong, X == 3) :- X is 1 + 1.']);
});

step('an error outside the tests marks their file, until it is mended', async () => {
  const row = (label) => code.page.locator(`.test-explorer .monaco-list-row[aria-label*="${label}"]`);
  await row('subject.plt (Errored)').waitFor();
  await row('typo.plt (Errored)').waitFor();
  await code.open('typo.plt', 3);
  await code.editor.locator('.test-error-content-widget', { hasText: 'typo.plt:3: ' }).waitFor();
  await code.page.keyboard.insertText('% ');
  await code.command('Test: Run All Tests');
  await row('typo.plt (Passed)').waitFor();
});

step('the walkthrough has its steps ticked, and opens an example that runs', async () => {
  await code.command('View: Close Editors in Other Groups');
  await code.command('Welcome: Open Walkthrough');
  await code.choose('Get started with Prolog');
  await code.page.getByText('Open the family example').waitFor();
  await eventually(async () => assert.equal(await code.page.locator('.getting-started-step .complete').count(), 4));
  await screenshot(code.page, 'vscode walkthrough');
  await code.page.getByText('Open the family example').click();
  await code.page.locator('.view-line', { hasText: '?- mother(Who, zeus).' }).click();
  await code.page.keyboard.press('Control+Enter');
  await code.answers(['1 rhea']);
  await code.command('Resolvent: Open an Example');
  await code.choose('queens.pl');
  await code.line('?- queens(4').click();
  await code.page.keyboard.press('Control+Enter');
  await shows(code.status, /^2 answers/);
});

step('a buffer without a file has trees too', async () => {
  await code.command('File: New Untitled Text File');
  await code.page.locator('.editor-instance .monaco-editor.focused[data-uri^="untitled"]').waitFor();
  await code.command('Change Language Mode');
  await code.page.locator('.quick-input-box input[placeholder*="Language"]').fill('Prolog');
  await code.choose('(prolog)');
  await shows(language(), ['Prolog']);
  await code.line('').click();
  await code.page.keyboard.insertText('likes(ann, tea). ?- likes(ann, What).');
  await code.page.keyboard.press('Control+Shift+Enter');
  await card('What = tea').click();
  await code.command('View: Focus First Editor Group');
  await shows(selection(), /\(1[56] selected\)/);
  await code.ask('likes(Who, tea)');
  await code.answers(['1 ann']);
});

step('a missing binary is explained, and the setting mends it', async () => {
  code.machineSettings({ 'resolvent.path': code.path('nowhere') });
  await shows(code.notifications, /Resolvent cannot start\. The setting resolvent\.path is/);
  await screenshot(code.page, 'vscode missing binary');
  code.machineSettings({ 'resolvent.path': BINARY });
  await eventually(async () => {
    await code.press('Run again');
    await code.run.locator('.banner').waitFor({ state: 'hidden', timeout: 5000 });
  });
  await code.answers(['1 ann']);
});
