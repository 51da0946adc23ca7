//! Which operators and flags are in force as the loader enters and leaves modules and test units.

use std::sync::Arc;

use resolvent_grammar::SyntaxFlags;

use crate::model::program::{OperatorDeclaration, Syntax};

/// The syntax of `user`, and of each module or unit that is being read, one within the other.
pub(crate) struct SyntaxScopes(Vec<Scope>);

#[derive(Default)]
struct Scope {
    syntax: Arc<Syntax>,
    /// The declarations that were made in the scope.
    declared: Vec<OperatorDeclaration>,
}

impl SyntaxScopes {
    pub fn new() -> Self {
        Self(vec![Scope::default()])
    }

    pub fn current(&self) -> &Arc<Syntax> {
        &self.0[self.0.len() - 1].syntax
    }

    pub fn depth(&self) -> usize {
        self.0.len()
    }

    /// Enters a module, which has the operators of `user` and not those of a module that loads it.
    pub fn enter_module(&mut self) {
        self.enter_with_default_flags(Arc::clone(&self.0[0].syntax));
    }

    /// Enters a test unit, which has the operators of the module around it.
    pub fn enter_unit(&mut self) {
        self.enter_with_default_flags(Arc::clone(self.current()));
    }

    fn enter_with_default_flags(&mut self, mut syntax: Arc<Syntax>) {
        syntax.set_flags(SyntaxFlags::default());
        self.enter(syntax);
    }

    pub fn enter(&mut self, syntax: Arc<Syntax>) {
        let declared = Vec::new();
        self.0.push(Scope { syntax, declared });
    }

    pub fn leave_to(&mut self, depth: usize) {
        self.0.truncate(depth.max(1));
    }

    pub fn set_flag(&mut self, flag: &str, value: &str) {
        let syntax = &mut self.innermost().syntax;
        if let Some(flags) = syntax.operators.flags.with(flag, value) {
            syntax.set_flags(flags);
        }
    }

    pub fn declare(&mut self, declarations: &[OperatorDeclaration]) {
        self.innermost().declare(declarations);
    }

    /// Declares operators that every module sees, as `op(700, xfx, user:likes)` does.
    pub fn declare_in_user(&mut self, declarations: &[OperatorDeclaration]) {
        self.0.iter_mut().for_each(|it| it.declare(declarations));
    }

    /// The declarations that the innermost scope has had so far.
    pub fn declared(&mut self) -> &mut Vec<OperatorDeclaration> {
        &mut self.innermost().declared
    }

    fn innermost(&mut self) -> &mut Scope {
        self.0
            .last_mut()
            .expect("the scope of `user` is never left")
    }
}

impl Scope {
    fn declare(&mut self, declarations: &[OperatorDeclaration]) {
        declarations.iter().for_each(|it| self.syntax.declare(it));
        self.declared.extend_from_slice(declarations);
    }
}
