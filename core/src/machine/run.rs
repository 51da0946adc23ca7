//! The inner loop. What each instruction does is said in [`Instruction`].
#![allow(unsafe_code)]

use super::cpu::Cpu;
use super::instruction::{NO_KEY, first_case};
use super::numeric::tagged;
use super::throw::MarkedGoal;
use super::{Abort, Address, Instruction, Machine, Offset, Orders, Unifiable};
use crate::arithmetic::{Function, floored_modulo};
use crate::term::{BoxKind, Cell, Tag};

/// In place of an offset to read the next argument from: the arguments are being pushed.
const WRITING: u64 = 0;

impl Machine {
    /// Runs until the goal succeeds or has no more answers. Running again looks for the next answer.
    #[inline(never)]
    pub(crate) fn run(&mut self) -> Result<bool, Abort> {
        use Instruction as I;
        let mut cpu = Cpu::new(self);
        let mut reading = WRITING;

        'run: loop {
            'fail: {
                let exception = 'throw: {
                    // Every instruction ends in one of these macros.
                    macro_rules! jump {
                        ($offset:expr) => {{
                            cpu.jump($offset);
                            continue 'run;
                        }};
                    }
                    macro_rules! step {
                        ($($work:expr),*) => {{
                            $($work;)*
                            jump!(1)
                        }};
                    }
                    macro_rules! step_if {
                        ($succeeded:expr) => {
                            if $succeeded { step!() } else { break 'fail }
                        };
                    }
                    // Leaves the loop's fast state for ordinary code, which says where to go on.
                    macro_rules! divert {
                        ($work:expr) => {
                            match cpu.outside($work) {
                                Ok(address) => {
                                    cpu.counter = address;
                                    continue 'run;
                                }
                                Err(exception) => break 'throw exception,
                            }
                        };
                    }
                    macro_rules! poll {
                        () => {
                            if cpu.must_interrupt() {
                                divert!(Machine::interrupt_and_repeat)
                            }
                        };
                    }
                    macro_rules! execute {
                        ($predicate:expr) => {{
                            cpu.machine.cut_level = cpu.machine.choices.len();
                            cpu.machine.fuel -= 1;
                            if cpu.machine.fuel < 0 || cpu.must_interrupt() {
                                divert!(|machine| machine.interrupt_call($predicate))
                            }
                            // SAFETY: each predicate has an entry from the moment that it has a number.
                            cpu.counter = unsafe { *cpu.machine.program.entries.get_unchecked($predicate.0 as usize) };
                            continue 'run;
                        }};
                    }
                    macro_rules! proceed {
                        () => {{
                            if cpu.must_interrupt() {
                                divert!(Machine::attend)
                            }
                            cpu.counter = cpu.machine.continuation;
                            continue 'run;
                        }};
                    }
                    macro_rules! cut {
                        ($level:expr) => {{
                            poll!();
                            let level = $level;
                            if level < cpu.machine.cleanup_level {
                                divert!(|machine| machine.cut_and_step(level))
                            }
                            step!(cpu.drop_choices(level))
                        }};
                    }
                    macro_rules! arithmetic {
                        ($function:expr, $to:expr, $left:expr, $right:expr, $on_small_integers:expr) => {{
                            let (left, right) = (cpu.value($left), $right);
                            if left.is(Tag::Integer)
                                && right.is(Tag::Integer)
                                && let Some(result) = $on_small_integers(left, right)
                            {
                                step!(cpu.set($to, result))
                            }
                            poll!();
                            divert!(|machine| machine.apply_and_step($function, $to, left, right))
                        }};
                    }
                    macro_rules! compare {
                        ($orders:expr, $left:expr, $right:expr, $otherwise:expr) => {{
                            let (left, right) = (cpu.value($left), $right);
                            if left.is(Tag::Integer) && right.is(Tag::Integer) {
                                branch!(
                                    $orders.hold_for(Some((left.0 as i64).cmp(&(right.0 as i64)))),
                                    $otherwise
                                )
                            }
                            poll!();
                            divert!(|machine| machine
                                .compare_and_branch($orders, left, right, $otherwise))
                        }};
                    }
                    macro_rules! branch {
                        ($holds:expr, $otherwise:expr) => {{
                            if $holds {
                                step!()
                            }
                            // A real branch lets the processor run ahead, and a conditional move would not.
                            std::hint::cold_path();
                            jump!($otherwise)
                        }};
                    }
                    // Reads a compound term with `$read`, or makes one with `$write` if it finds a variable.
                    macro_rules! get_compound {
                        ($register:expr, $tag:expr, $term:ident if $matches:expr => $read:expr, $write:expr) => {{
                            let $term = cpu.value($register);
                            if $term.is($tag) && $matches {
                                $read
                            }
                            if !$term.is_variable() {
                                break 'fail;
                            }
                            cpu.bind($term, cpu.next($tag));
                            $write
                        }};
                    }
                    macro_rules! next_argument {
                        () => {{
                            reading += 8;
                            cpu.read(reading - 8)
                        }};
                    }
                    macro_rules! unify_variables {
                        ($registers:expr) => {{
                            if reading == WRITING {
                                for &register in $registers {
                                    let variable = cpu.push_variable();
                                    cpu.set(register, variable);
                                }
                                step!()
                            }
                            for &register in $registers {
                                let argument = next_argument!();
                                cpu.set(register, argument);
                            }
                            step!()
                        }};
                    }
                    macro_rules! new_variable {
                        ($register:expr) => {{
                            let variable = cpu.push_variable();
                            cpu.set($register, variable);
                        }};
                    }

                    match *cpu.instruction(0) {
                        I::Move(transfer) => step!(cpu.copy(&[transfer])),
                        I::Move2(ref transfers) => step!(cpu.copy(transfers)),
                        I::Move3(ref transfers) => step!(cpu.copy(transfers)),
                        I::Load(transfer) => step!(cpu.load(&[transfer])),
                        I::Load2(ref transfers) => step!(cpu.load(transfers)),
                        I::Load3(ref transfers) => step!(cpu.load(transfers)),
                        I::Save(transfer) => step!(cpu.save(&[transfer])),
                        I::Save2(ref transfers) => step!(cpu.save(transfers)),
                        I::Save3(ref transfers) => step!(cpu.save(transfers)),

                        I::PutConstant { to, value } => step!(cpu.set(to, value)),
                        I::PutFloat { to, value } => step!(
                            cpu.set(to, cpu.next(Tag::Boxed)),
                            cpu.push(Cell::box_header(BoxKind::Float, 1)),
                            cpu.push(Cell(value.to_bits()))
                        ),
                        I::PutGround { to, term } => {
                            // SAFETY: the block that is running owns the term.
                            let copy =
                                cpu.outside(|machine| machine.heap.restore(unsafe { &*term.0 }));
                            step!(cpu.set(to, copy))
                        }
                        I::PutVariable { to } | I::SetVariable { to } => step!(new_variable!(to)),
                        I::PutSavedVariable { to, slot } => {
                            step!(*cpu.slot(slot) = Cell(cpu.top), new_variable!(to))
                        }
                        I::PutPair { to, head, tail } => {
                            let list = cpu.next(Tag::List);
                            step!(
                                cpu.push(cpu.get(head)),
                                cpu.push(cpu.get(tail)),
                                cpu.set(to, list)
                            )
                        }
                        I::PutList { to } => step!(cpu.set(to, cpu.next(Tag::List))),
                        I::PutStructure { to, functor } => {
                            step!(cpu.set(to, cpu.next(Tag::Structure)), cpu.push(functor))
                        }
                        I::SetConstant { value } => step!(cpu.push(value)),
                        I::SetValue(from) => step!(cpu.push(cpu.get(from))),
                        I::SetValue2(ref from) => {
                            step!(cpu.push(cpu.get(from[0])), cpu.push(cpu.get(from[1])))
                        }
                        I::SetValue3(ref from) => {
                            step!(
                                cpu.push(cpu.get(from[0])),
                                cpu.push(cpu.get(from[1])),
                                cpu.push(cpu.get(from[2]))
                            )
                        }
                        I::Qualify { register, module } => {
                            let term = cpu.get(register);
                            let qualified =
                                cpu.outside(|machine| machine.heap.qualified(module, term));
                            step!(cpu.set(register, qualified))
                        }

                        I::GetConstant { register, value } => {
                            step_if!(cpu.unify_constant(cpu.get(register), value))
                        }
                        I::GetValue { left, right } => {
                            step_if!(cpu.unify(cpu.get(left), cpu.get(right)))
                        }
                        I::GetList { register } => get_compound!(
                            register, Tag::List, list if true => step!(reading = list.0 - Tag::List as u64),
                            step!(reading = WRITING)
                        ),
                        I::GetStructure { register, functor } => get_compound!(
                            register, Tag::Structure, term if cpu.field(term, Tag::Structure, 0) == functor =>
                                step!(reading = term.0 - Tag::Structure as u64 + 8),
                            step!(cpu.push(functor), reading = WRITING)
                        ),
                        I::UnifyVariable(to) => unify_variables!(&[to]),
                        I::UnifyVariable2(ref to) => unify_variables!(to),
                        I::UnifyVariable3(ref to) => unify_variables!(to),
                        I::UnifyVoid { count } if reading == WRITING => {
                            step!((0..count).for_each(|_| _ = cpu.push_variable()))
                        }
                        I::UnifyVoid { count } => step!(reading += 8 * u64::from(count)),
                        I::UnifyValue { from } if reading == WRITING => {
                            step!(cpu.push(cpu.get(from)))
                        }
                        I::UnifyValue { from } => {
                            let argument = next_argument!();
                            step_if!(cpu.unify(argument, cpu.get(from)))
                        }
                        I::UnifyConstant { value } if reading == WRITING => step!(cpu.push(value)),
                        I::UnifyConstant { value } => {
                            let argument = next_argument!();
                            step_if!(cpu.unify_constant(argument, value))
                        }
                        I::GetListVariables {
                            register,
                            head,
                            tail,
                        } => get_compound!(
                            register, Tag::List, list if true =>
                                step!(cpu.set(head, cpu.field(list, Tag::List, 0)), cpu.set(tail, cpu.field(list, Tag::List, 1))),
                            step!(new_variable!(head), new_variable!(tail))
                        ),
                        I::GetListValue {
                            register,
                            head,
                            tail,
                        } => get_compound!(
                            register, Tag::List, list if true => {
                                let value = cpu.get(head);
                                cpu.set(tail, cpu.field(list, Tag::List, 1));
                                step_if!(cpu.unify(cpu.field(list, Tag::List, 0), value))
                            },
                            step!(cpu.push(cpu.get(head)), new_variable!(tail))
                        ),
                        I::GetListConstant {
                            register,
                            head,
                            tail,
                        } => get_compound!(
                            register, Tag::List, list if true => {
                                cpu.set(tail, cpu.field(list, Tag::List, 1));
                                step_if!(cpu.unify_constant(cpu.field(list, Tag::List, 0), head))
                            },
                            step!(cpu.push(head), new_variable!(tail))
                        ),
                        I::GetPairVariables {
                            register,
                            first,
                            second,
                            functor,
                        } => get_compound!(
                            register, Tag::Structure, term if cpu.field(term, Tag::Structure, 0) == functor => step!(
                                cpu.set(first, cpu.field(term, Tag::Structure, 1)),
                                cpu.set(second, cpu.field(term, Tag::Structure, 2))
                            ),
                            step!(cpu.push(functor), new_variable!(first), new_variable!(second))
                        ),

                        I::Evaluate { to, from, .. } => {
                            let value = cpu.value(from);
                            if value.is(Tag::Integer) {
                                step!(cpu.set(to, value))
                            }
                            poll!();
                            divert!(|machine| machine.evaluate_and_step(to, value))
                        }
                        I::Add {
                            to, left, right, ..
                        } => arithmetic!(Function::ADD, to, left, cpu.value(right), tagged::add),
                        I::AddConstant {
                            to, left, right, ..
                        } => {
                            arithmetic!(
                                Function::ADD,
                                to,
                                left,
                                Cell::integer(right.into()),
                                tagged::add
                            )
                        }
                        I::Subtract {
                            to, left, right, ..
                        } => {
                            arithmetic!(
                                Function::SUBTRACT,
                                to,
                                left,
                                cpu.value(right),
                                tagged::subtract
                            )
                        }
                        I::Multiply {
                            to, left, right, ..
                        } => {
                            arithmetic!(
                                Function::MULTIPLY,
                                to,
                                left,
                                cpu.value(right),
                                tagged::multiply
                            )
                        }
                        I::Quotient {
                            to, left, right, ..
                        } => {
                            arithmetic!(
                                Function::QUOTIENT,
                                to,
                                left,
                                cpu.value(right),
                                tagged::by(i64::checked_div)
                            )
                        }
                        I::Modulo {
                            to, left, right, ..
                        } => {
                            arithmetic!(
                                Function::MODULO,
                                to,
                                left,
                                cpu.value(right),
                                tagged::by(floored_modulo)
                            )
                        }
                        I::Apply {
                            function,
                            to,
                            left,
                            right,
                            ..
                        } => {
                            let shortcut =
                                tagged::by(|left, right| function.on_small_integers(left, right));
                            arithmetic!(function, to, left, cpu.value(right), shortcut)
                        }

                        I::Compare {
                            orders,
                            left,
                            right,
                            otherwise,
                            ..
                        } => compare!(orders, left, cpu.value(right), otherwise),
                        I::CompareConstant {
                            orders,
                            left,
                            right,
                            otherwise,
                            ..
                        } => {
                            compare!(orders, left, Cell::integer(right.into()), otherwise)
                        }
                        I::CompareTerms {
                            orders,
                            left,
                            right,
                            otherwise,
                            ..
                        } => {
                            poll!();
                            let (left, right) = (cpu.value(left), cpu.value(right));
                            let only_equality = orders == orders.mirrored();
                            if left == right
                                || only_equality && !(left.is_pointer() && right.is_pointer())
                            {
                                branch!(
                                    orders.0
                                        & if left == right {
                                            Orders::EQUAL
                                        } else {
                                            Orders::LESS
                                        }
                                        != 0,
                                    otherwise
                                )
                            }
                            let order = cpu.beside(|machine| {
                                machine.heap.compare(&machine.atoms, left, right)
                            });
                            branch!(orders.hold_for(Some(order)), otherwise)
                        }
                        I::TestType {
                            types,
                            register,
                            otherwise,
                            ..
                        } => {
                            poll!();
                            let term = cpu.value(register);
                            let bit = if term.is(Tag::Boxed) {
                                8 + cpu.field(term, Tag::Boxed, 0).box_kind() as u64
                            } else {
                                term.0 & 7
                            };
                            branch!(types.0 >> bit & 1 == 1, otherwise)
                        }
                        I::TestUnifiable {
                            verdict,
                            left,
                            right,
                            otherwise,
                            ..
                        } => {
                            let (left, right) = (cpu.value(left), cpu.value(right));
                            if left.is_immediate() && right.is_immediate() {
                                if left == right {
                                    jump!(2)
                                } else {
                                    jump!(otherwise)
                                }
                            }
                            poll!();
                            match cpu.beside(|machine| machine.unifiable(left, right)) {
                                Unifiable::Yes => jump!(2),
                                Unifiable::No => jump!(otherwise),
                                Unifiable::UpToHooks => divert!(
                                    |machine| machine.ask_hooks_and_step(verdict, left, right)
                                ),
                            }
                        }
                        I::Jump { to } => jump!(to),

                        I::Allocate { size } => step!(cpu.allocate(size)),
                        I::AllocateSave { size, ref saves } => {
                            step!(cpu.allocate(size), cpu.save(saves))
                        }
                        I::Deallocate => step!(cpu.deallocate()),
                        I::Call { predicate, .. } => {
                            cpu.machine.continuation = cpu.counter.offset(1);
                            execute!(predicate)
                        }
                        I::Execute { predicate } => execute!(predicate),
                        I::DeallocateExecute { predicate } => {
                            cpu.deallocate();
                            execute!(predicate)
                        }
                        I::CallGoal { extra, module, .. } => {
                            cpu.machine.continuation = cpu.counter.offset(1);
                            divert!(|machine| machine.call_goal_instruction(module, extra))
                        }
                        I::ExecuteGoal { extra, module } => {
                            divert!(|machine| machine.call_goal_instruction(module, extra))
                        }
                        I::Proceed => proceed!(),
                        I::DeallocateProceed => {
                            cpu.deallocate();
                            proceed!()
                        }
                        I::Builtin {
                            builtin,
                            ref arguments,
                            ..
                        } => {
                            poll!();
                            let [first, second, third, fourth] = *arguments;
                            let arguments = [
                                cpu.value(first),
                                cpu.value(second),
                                cpu.value(third),
                                cpu.value(fourth),
                            ];
                            divert!(|machine| machine.builtin_and_step(builtin, &arguments))
                        }
                        I::MarkGoal => {
                            let (continuation, frame) =
                                (cpu.machine.continuation, cpu.machine.frame);
                            step!(
                                cpu.machine.marked_goal = MarkedGoal {
                                    goal: cpu.counter,
                                    continuation,
                                    frame
                                }
                            )
                        }
                        I::Poll { .. } => step!(poll!()),

                        I::SwitchList {
                            register,
                            on_variable,
                            on_list,
                            otherwise,
                        } => {
                            let term = cpu.value(register);
                            if term.is(Tag::List) {
                                cpu.set(register, term);
                                jump!(on_list)
                            }
                            std::hint::cold_path();
                            if term.is_variable() {
                                jump!(on_variable)
                            } else {
                                jump!(otherwise)
                            }
                        }
                        I::SwitchKey {
                            bits,
                            register,
                            on_variable,
                            on_atomic,
                            on_compound,
                        } => {
                            let term = cpu.value(register);
                            let key = if term.is(Tag::Structure) {
                                cpu.field(term, Tag::Structure, 0)
                            } else if term.is_variable() {
                                jump!(on_variable)
                            } else if term.is_immediate() {
                                term
                            } else {
                                cpu.beside(|machine| machine.heap.key(term)).unwrap_or(term)
                            };
                            cpu.set(register, term);
                            let mut at = first_case(key, bits);
                            while let I::Case { to, key: found } = *cpu.instruction(1 + at)
                                && found != NO_KEY
                            {
                                if found == key {
                                    jump!(1 + at as Offset + to)
                                }
                                at = (at + 1) & ((1 << bits) - 1);
                            }
                            if term.is_compound() {
                                jump!(on_compound)
                            } else {
                                jump!(on_atomic)
                            }
                        }
                        I::SwitchOrder {
                            left,
                            right,
                            otherwise,
                        } => {
                            let (left, right) = (cpu.value(left), cpu.value(right));
                            if !left.is(Tag::Integer) || !right.is(Tag::Integer) {
                                jump!(otherwise)
                            }
                            let at = (2 + left.value().cmp(&right.value()) as i8) as usize;
                            let I::Case { to, .. } = *cpu.instruction(at) else {
                                unreachable!("three cases follow")
                            };
                            jump!(at as Offset + to)
                        }
                        I::Argument { to, from, position } => step!(cpu.set(
                            to,
                            cpu.read((cpu.value(from).0 & !7) + 8 * u64::from(position))
                        )),
                        I::Try { arity, clause } => {
                            cpu.push_choice(cpu.counter.offset(1), cpu.machine.continuation, arity);
                            jump!(clause)
                        }
                        I::Retry { clause } => {
                            cpu.choice().alternative = cpu.counter.offset(1);
                            cpu.machine.cut_level = cpu.machine.choices.len() - 1;
                            jump!(clause)
                        }
                        I::Trust { clause } => {
                            cpu.machine.cut_level = cpu.machine.choices.len() - 1;
                            cpu.drop_choices(cpu.machine.cut_level);
                            jump!(clause)
                        }
                        I::Neck => step!(cpu.save_registers()),

                        I::TryElse {
                            framed,
                            level,
                            keep,
                            otherwise,
                            ..
                        } => {
                            poll!();
                            let alternative = cpu.counter.offset(otherwise as isize);
                            cpu.set(level, Cell::cut_level(cpu.machine.choices.len()));
                            // The collector finds the live slots of a frame just before its continuation.
                            step!(cpu.push_choice(
                                alternative,
                                if framed {
                                    alternative
                                } else {
                                    cpu.machine.continuation
                                },
                                keep
                            ))
                        }
                        I::TrustElse => step!(cpu.drop_choices(cpu.machine.choices.len() - 1)),
                        I::GetCutLevel { to } => {
                            step!(cpu.set(to, Cell::cut_level(cpu.machine.cut_level)))
                        }
                        I::GetChoiceLevel { to } => {
                            step!(cpu.set(to, Cell::cut_level(cpu.machine.choices.len())))
                        }
                        I::NeckCut { .. } => cut!(cpu.machine.cut_level),
                        I::Cut { level, .. } => cut!(cpu.get(level).level()),
                        I::SoftCut { level, .. } => {
                            poll!();
                            step!(cpu.machine.soft_cut(cpu.get(level).level()))
                        }
                        I::Fail => break 'fail,
                        I::Case { .. } | I::Live { .. } => unreachable!("data is never run"),

                        I::Enter { predicate } => divert!(|machine| machine.enter(predicate)),
                        I::NextClause => divert!(Machine::next_clause),
                        I::Discard => {
                            divert!(|machine| machine.cut_and_step(machine.choices.len() - 1))
                        }
                        I::Resume => divert!(|machine| Ok(machine.resume())),
                        I::Stop { succeeded } => {
                            cpu.outside(|machine| machine.counter = Address::FAIL);
                            return Ok(succeeded);
                        }
                    }
                };
                cpu.counter = cpu.outside(|machine| machine.throw(exception))?;
                continue 'run;
            }
            cpu.backtrack();
        }
    }
}
