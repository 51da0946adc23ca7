//! The well-founded model of a program without variables, whose atoms are numbers.
//!
//! Truth and falsity are propagated through the rules in linear time. When that stops, the atoms
//! that only positive loops support are false, and propagation goes on from those.

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Truth {
    True,
    False,
    Undefined,
}

pub(super) struct Rule {
    head: usize,
    /// The atoms of the body, each with whether it is positive.
    body: Vec<(usize, bool)>,
    /// Whether the body also has a literal that is known to be undefined.
    is_capped: bool,
}

impl Rule {
    pub(super) fn new(head: usize) -> Rule {
        Rule {
            head,
            body: Vec::new(),
            is_capped: false,
        }
    }

    /// Adds a literal to the body. `None` is an undefined atom from outside the program.
    pub(super) fn add(&mut self, atom: Option<usize>, is_positive: bool) {
        self.is_capped |= atom.is_none();
        self.body.extend(atom.map(|atom| (atom, is_positive)));
    }
}

struct Solver<'a> {
    rules: &'a [Rule],
    model: Vec<Truth>,
    /// For each atom, the rules that have it in their bodies, and whether it is positive there.
    uses: Vec<Vec<(usize, bool)>>,
    /// For each rule, the number of literals that are not yet true, or `None` once one is false.
    open_literals: Vec<Option<usize>>,
    /// For each atom, the number of its rules that have no false literal.
    live_rules: Vec<usize>,
    /// The atoms that have been decided, and whose uses have not been told.
    decided: Vec<usize>,
}

pub(super) fn well_founded_model(atoms: usize, rules: &[Rule]) -> Vec<Truth> {
    let mut solver = Solver {
        rules,
        model: vec![Truth::Undefined; atoms],
        uses: vec![Vec::new(); atoms],
        open_literals: Vec::new(),
        live_rules: vec![0; atoms],
        decided: Vec::new(),
    };
    for (number, rule) in rules.iter().enumerate() {
        for &(atom, is_positive) in &rule.body {
            solver.uses[atom].push((number, is_positive));
        }
        let open = rule.body.len() + usize::from(rule.is_capped);
        solver.open_literals.push(Some(open));
        solver.live_rules[rule.head] += 1;
        if open == 0 {
            solver.decide(rule.head, Truth::True);
        }
    }
    loop {
        solver.propagate();
        solver.refute_unfounded();
        if solver.decided.is_empty() {
            return solver.model;
        }
    }
}

impl Solver<'_> {
    fn decide(&mut self, atom: usize, truth: Truth) {
        if self.model[atom] == Truth::Undefined {
            self.model[atom] = truth;
            self.decided.push(atom);
        }
    }

    fn propagate(&mut self) {
        while let Some(atom) = self.decided.pop() {
            for (rule, is_positive) in std::mem::take(&mut self.uses[atom]) {
                let (Some(open), head) = (self.open_literals[rule], self.rules[rule].head) else {
                    continue;
                };
                let holds = is_positive == (self.model[atom] == Truth::True);
                self.open_literals[rule] = holds.then(|| open - 1);
                self.live_rules[head] -= usize::from(!holds);
                if holds && open == 1 {
                    self.decide(head, Truth::True);
                } else if self.live_rules[head] == 0 {
                    self.decide(head, Truth::False);
                }
            }
        }
    }

    /// Makes false the atoms that no rule would give even if every open negation held.
    fn refute_unfounded(&mut self) {
        let is_needed = |&&(atom, is_positive): &&(usize, bool)| {
            is_positive && self.model[atom] == Truth::Undefined
        };
        let needs = |rule: &Rule| rule.body.iter().filter(is_needed).count();
        let mut missing: Vec<usize> = self.rules.iter().map(needs).collect();
        let mut ready: Vec<usize> = (0..missing.len()).filter(|&it| missing[it] == 0).collect();
        let mut is_founded = vec![false; self.model.len()];
        while let Some(rule) = ready.pop() {
            let head = self.rules[rule].head;
            if self.open_literals[rule].is_none() || std::mem::replace(&mut is_founded[head], true)
            {
                continue;
            }
            // The uses of a decided atom have been taken away, so only needed literals are met.
            for &(user, _) in self.uses[head]
                .iter()
                .filter(|(_, is_positive)| *is_positive)
            {
                missing[user] -= 1;
                ready.extend((missing[user] == 0).then_some(user));
            }
        }
        for atom in (0..self.model.len()).filter(|&atom| !is_founded[atom]) {
            self.decide(atom, Truth::False);
        }
    }
}
