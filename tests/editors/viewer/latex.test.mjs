// Compiles what `--format tikz` writes.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { withPicture } from '../support/pages.mjs';
import { FAMILY, GAME, ROUTE } from '../support/programs.mjs';

const skip = spawnSync('kpsewhich', ['forest.sty']).status !== 0 && 'LaTeX with the package forest is not installed';

const REPORT = String.raw`\documentclass{article}\usepackage{forest}
\begin{document}\resizebox{!}{10cm}{\input{picture}}\typeout{The report goes on.}\end{document}`;

function compile(folder, name) {
  const options = ['-no-shell-escape', '-interaction=nonstopmode', '-halt-on-error'];
  const { status, stdout } = spawnSync('pdflatex', [...options, name], { cwd: folder, encoding: 'utf8' });
  assert.equal(status, 0, stdout.slice(-1500));
  assert.match(stdout.replaceAll('\n', ''), /\(1 page,/);
  return stdout;
}

for (const [name, picture] of Object.entries({
  'an SLD tree': { program: FAMILY, query: 'grandparent(tom, Who), !' },
  'a search graph': { program: ROUTE, query: 'astar(road, guess, s, =(t), Path, Cost)' },
  'a game tree': { program: GAME, query: 'alphabeta(move, value, top, Score, Moves)' },
  calls: { program: FAMILY, query: 'grandparent(_, Who)', options: ['--calls', 'parent/2'] },
  'a graph with a very long edge': {
    program: ':- use_module(library(search)). e(0, N, 1) :- between(1, 60, N). e(1, 60, 2). e(60, 99, 1).',
    query: 'dijkstra(e, 0, =(99), Path, Cost)',
  },
  'an explanation': { command: 'explain', program: FAMILY, query: 'grandparent(bob, Who)' },
  'text that means something to TeX': {
    program: String.raw`p('}]\\undefined%#$&_^^M~"ð中😀', [*]).`,
    query: 'p(X, Y)',
  },
  'an endless tree': { program: 'up(N) :- up(N).', query: 'up(0)' },
})) {
  test(`${name} compiles by itself and in a report`, { skip }, () =>
    withPicture(picture, 'tikz', 'picture.tex', (file) => {
      const folder = path.dirname(file);
      compile(folder, 'picture.tex');
      writeFileSync(path.join(folder, 'report.tex'), REPORT);
      assert.match(compile(folder, 'report.tex'), /The report goes on/);
    }),
  );
}
