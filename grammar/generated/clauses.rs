// auto-generated: "lalrpop 0.23.2"
// sha3: 02e42e711408927dfb6d307def62f75773dfb61cdfee5016b3ffedd96b13e22b
// features: generate-parser
use lalrpop_util::ParseError;
use crate::builder::{Builder, Fault};
use crate::lexer::{Kind, Token};
#[allow(unused_extern_crates)]
extern crate lalrpop_util as __lalrpop_util;
#[allow(unused_imports)]
use self::__lalrpop_util::state_machine as __state_machine;
#[allow(unused_extern_crates)]
extern crate alloc;

#[rustfmt::skip]
#[allow(explicit_outlives_requirements, non_snake_case, non_camel_case_types, unused_mut, unused_variables, unused_imports, unused_parens, clippy::needless_lifetimes, clippy::type_complexity, clippy::needless_return, clippy::too_many_arguments, clippy::match_single_binding, clippy::clone_on_copy, clippy::unit_arg)]
mod __parse__Clause {

    use lalrpop_util::ParseError;
    use crate::builder::{Builder, Fault};
    use crate::lexer::{Kind, Token};
    #[allow(unused_extern_crates)]
    extern crate lalrpop_util as __lalrpop_util;
    #[allow(unused_imports)]
    use self::__lalrpop_util::state_machine as __state_machine;
    #[allow(unused_extern_crates)]
    extern crate alloc;
    use super::__ToTriple;
    #[allow(dead_code)]
    pub(crate) enum __Symbol<>
     {
        Variant0(Token),
        Variant1(()),
    }
    const __ACTION: &[i8] = &[
        // State 0
        -31, -31, -31, -31, -31, -31, -31, -31, -31, 0, -31, 0, -31, 0, -31, 0, -31, -31,
        // State 1
        20, 21, 24, 22, 23, 19, 15, 27, 14, 0, 17, 0, 25, 0, 26, 0, 16, 18,
        // State 2
        -31, -31, -31, -31, -31, -31, -31, -31, -31, -31, -31, 0, -31, 0, -31, 0, 0, 0,
        // State 3
        -31, -31, -31, -31, -31, -31, -31, -31, -31, 0, -31, -31, -31, 0, -31, 0, 0, 0,
        // State 4
        -31, -31, -31, -31, -31, -31, -31, -31, -31, -31, -31, 0, -31, 0, -31, 0, 0, 0,
        // State 5
        -31, -31, -31, -31, -31, -31, -31, -31, -31, 0, -31, 0, -31, -31, -31, 0, 0, 0,
        // State 6
        -31, -31, -31, -31, -31, -31, -31, -31, -31, 0, -31, 0, -31, 0, -31, -31, 0, 0,
        // State 7
        20, 21, 24, 22, 23, 19, 15, 27, 14, 28, 17, 0, 25, 0, 26, 0, 0, 0,
        // State 8
        20, 21, 24, 22, 23, 19, 15, 27, 14, 0, 17, 29, 25, 0, 26, 0, 0, 0,
        // State 9
        20, 21, 24, 22, 23, 19, 15, 27, 14, 30, 17, 0, 25, 0, 26, 0, 0, 0,
        // State 10
        20, 21, 24, 22, 23, 19, 15, 27, 14, 0, 17, 0, 25, 31, 26, 0, 0, 0,
        // State 11
        20, 21, 24, 22, 23, 19, 15, 27, 14, 0, 17, 0, 25, 0, 26, 32, 0, 0,
        // State 12
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        // State 13
        -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, -14, 0, -14, 0, -14, 0, 0, 0,
        // State 14
        -37, -37, -37, -37, -37, -37, -37, -37, -37, -37, -37, -37, -37, -37, -37, -37, -37, -37,
        // State 15
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        // State 16
        -15, -15, -15, -15, -15, -15, -15, -15, -15, 0, -15, -15, -15, 0, -15, 0, 0, 0,
        // State 17
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        // State 18
        -36, -36, -36, -36, -36, -36, -36, -36, -36, -36, -36, -36, -36, -36, -36, -36, -36, -36,
        // State 19
        -32, -32, -32, -32, -32, -32, -32, -32, -32, -32, -32, -32, -32, -32, -32, -32, -32, -32,
        // State 20
        -16, -16, -16, -16, -16, -16, -16, -16, -16, -16, -16, 0, -16, 0, -16, 0, 0, 0,
        // State 21
        -34, -34, -34, -34, -34, -34, -34, -34, -34, -34, -34, -34, -34, -34, -34, -34, -34, -34,
        // State 22
        -35, -35, -35, -35, -35, -35, -35, -35, -35, -35, -35, -35, -35, -35, -35, -35, -35, -35,
        // State 23
        -33, -33, -33, -33, -33, -33, -33, -33, -33, -33, -33, -33, -33, -33, -33, -33, -33, -33,
        // State 24
        -17, -17, -17, -17, -17, -17, -17, -17, -17, 0, -17, 0, -17, -17, -17, 0, 0, 0,
        // State 25
        -18, -18, -18, -18, -18, -18, -18, -18, -18, 0, -18, 0, -18, 0, -18, -18, 0, 0,
        // State 26
        -38, -38, -38, -38, -38, -38, -38, -38, -38, -38, -38, -38, -38, -38, -38, -38, -38, -38,
        // State 27
        -40, -40, -40, -40, -40, -40, -40, -40, -40, -40, -40, -40, -40, -40, -40, -40, -40, -40,
        // State 28
        -41, -41, -41, -41, -41, -41, -41, -41, -41, -41, -41, -41, -41, -41, -41, -41, -41, -41,
        // State 29
        -39, -39, -39, -39, -39, -39, -39, -39, -39, -39, -39, -39, -39, -39, -39, -39, -39, -39,
        // State 30
        -42, -42, -42, -42, -42, -42, -42, -42, -42, -42, -42, -42, -42, -42, -42, -42, -42, -42,
        // State 31
        -43, -43, -43, -43, -43, -43, -43, -43, -43, -43, -43, -43, -43, -43, -43, -43, -43, -43,
    ];
    fn __action(state: i8, integer: usize) -> i8 {
        __ACTION[(state as usize) * 18 + integer]
    }
    const __EOF_ACTION: &[i8] = &[
        // State 0
        0,
        // State 1
        0,
        // State 2
        0,
        // State 3
        0,
        // State 4
        0,
        // State 5
        0,
        // State 6
        0,
        // State 7
        0,
        // State 8
        0,
        // State 9
        0,
        // State 10
        0,
        // State 11
        0,
        // State 12
        -44,
        // State 13
        0,
        // State 14
        0,
        // State 15
        -6,
        // State 16
        0,
        // State 17
        -7,
        // State 18
        0,
        // State 19
        0,
        // State 20
        0,
        // State 21
        0,
        // State 22
        0,
        // State 23
        0,
        // State 24
        0,
        // State 25
        0,
        // State 26
        0,
        // State 27
        0,
        // State 28
        0,
        // State 29
        0,
        // State 30
        0,
        // State 31
        0,
    ];
    fn __goto(state: i8, nt: usize) -> i8 {
        match nt {
            1 => 12,
            4 => 2,
            5 => 3,
            6 => 4,
            7 => 5,
            8 => 6,
            10 => match state {
                2 => 7,
                3 => 8,
                4 => 9,
                5 => 10,
                6 => 11,
                _ => 1,
            },
            _ => 0,
        }
    }
    #[allow(clippy::needless_raw_string_hashes)]
    const __TERMINAL: &[&str] = &[
        r###""name""###,
        r###""name(""###,
        r###""variable""###,
        r###""number""###,
        r###""text""###,
        r###""invalid""###,
        r###"",""###,
        r###""|""###,
        r###""(""###,
        r###"")""###,
        r###""[""###,
        r###""]""###,
        r###""{""###,
        r###""}""###,
        r###""{|""###,
        r###""||text|}""###,
        r###"".""###,
        r###""end of text""###,
    ];
    fn __expected_tokens(__state: i8) -> alloc::vec::Vec<alloc::string::String> {
        __TERMINAL.iter().enumerate().filter_map(|(index, terminal)| {
            let next_state = __action(__state, index);
            if next_state == 0 {
                None
            } else {
                Some(alloc::string::ToString::to_string(terminal))
            }
        }).collect()
    }
    fn __expected_tokens_from_states<
        'b,
        'r,
        't,
    >(
        __states: &[i8],
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> alloc::vec::Vec<alloc::string::String>
    where
        'r: 'b,
        't: 'b,
    {
        __TERMINAL.iter().enumerate().filter_map(|(index, terminal)| {
            if __accepts(None, __states, Some(index), core::marker::PhantomData::<(&(), &(), &())>) {
                Some(alloc::string::ToString::to_string(terminal))
            } else {
                None
            }
        }).collect()
    }
    struct __StateMachine<'b, 'r, 't>
    where 'r: 'b, 't: 'b
    {
        builder: &'b mut Builder<'r, 't>,
        __phantom: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    }
    impl<'b, 'r, 't> __state_machine::ParserDefinition for __StateMachine<'b, 'r, 't>
    where 'r: 'b, 't: 'b
    {
        type Location = ();
        type Error = Box<Fault>;
        type Token = Token;
        type TokenIndex = usize;
        type Symbol = __Symbol<>;
        type Success = ();
        type StateIndex = i8;
        type Action = i8;
        type ReduceIndex = i8;
        type NonterminalIndex = usize;

        #[inline]
        fn start_location(&self) -> Self::Location {
              Default::default()
        }

        #[inline]
        fn start_state(&self) -> Self::StateIndex {
              0
        }

        #[inline]
        fn token_to_index(&self, token: &Self::Token) -> Option<usize> {
            __token_to_integer(token, core::marker::PhantomData::<(&(), &(), &())>)
        }

        #[inline]
        fn action(&self, state: i8, integer: usize) -> i8 {
            __action(state, integer)
        }

        #[inline]
        fn error_action(&self, state: i8) -> i8 {
            __action(state, 18 - 1)
        }

        #[inline]
        fn eof_action(&self, state: i8) -> i8 {
            __EOF_ACTION[state as usize]
        }

        #[inline]
        fn goto(&self, state: i8, nt: usize) -> i8 {
            __goto(state, nt)
        }

        fn token_to_symbol(&self, token_index: usize, token: Self::Token) -> Self::Symbol {
            __token_to_symbol(token_index, token, core::marker::PhantomData::<(&(), &(), &())>)
        }

        fn expected_tokens(&self, state: i8) -> alloc::vec::Vec<alloc::string::String> {
            __expected_tokens(state)
        }

        fn expected_tokens_from_states(&self, states: &[i8]) -> alloc::vec::Vec<alloc::string::String> {
            __expected_tokens_from_states(states, core::marker::PhantomData::<(&(), &(), &())>)
        }

        #[inline]
        fn uses_error_recovery(&self) -> bool {
            false
        }

        #[inline]
        fn error_recovery_symbol(
            &self,
            recovery: __state_machine::ErrorRecovery<Self>,
        ) -> Self::Symbol {
            panic!("error recovery not enabled for this grammar")
        }

        fn reduce(
            &mut self,
            action: i8,
            start_location: Option<&Self::Location>,
            states: &mut alloc::vec::Vec<i8>,
            symbols: &mut alloc::vec::Vec<__state_machine::SymbolTriple<Self>>,
        ) -> Option<__state_machine::ParseResult<Self>> {
            __reduce(
                self.builder,
                action,
                start_location,
                states,
                symbols,
                core::marker::PhantomData::<(&(), &(), &())>,
            )
        }

        fn simulate_reduce(&self, action: i8) -> __state_machine::SimulatedReduce<Self> {
            __simulate_reduce(action, core::marker::PhantomData::<(&(), &(), &())>)
        }
    }
    fn __token_to_integer<
        'b,
        'r,
        't,
    >(
        __token: &Token,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> Option<usize>
    {
        #[warn(unused_variables)]
        match __token {
            Token { kind: Kind::Name, .. } if true => Some(0),
            Token { kind: Kind::Functor, .. } if true => Some(1),
            Token { kind: Kind::Variable, .. } if true => Some(2),
            Token { kind: Kind::Number(..), .. } if true => Some(3),
            Token { kind: Kind::Text, .. } if true => Some(4),
            Token { kind: Kind::Invalid(..), .. } if true => Some(5),
            Token { kind: Kind::Comma, .. } if true => Some(6),
            Token { kind: Kind::Bar, .. } if true => Some(7),
            Token { kind: Kind::OpenParen, .. } if true => Some(8),
            Token { kind: Kind::CloseParen, .. } if true => Some(9),
            Token { kind: Kind::OpenList, .. } if true => Some(10),
            Token { kind: Kind::CloseList, .. } if true => Some(11),
            Token { kind: Kind::OpenCurly, .. } if true => Some(12),
            Token { kind: Kind::CloseCurly, .. } if true => Some(13),
            Token { kind: Kind::OpenQuotation, .. } if true => Some(14),
            Token { kind: Kind::CloseQuotation, .. } if true => Some(15),
            Token { kind: Kind::Period, .. } if true => Some(16),
            Token { kind: Kind::EndOfText, .. } if true => Some(17),
            _ => None,
        }
    }
    fn __token_to_symbol<
        'b,
        'r,
        't,
    >(
        __token_index: usize,
        __token: Token,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> __Symbol<>
    {
        #[allow(clippy::manual_range_patterns)]match __token_index {
            0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 13 | 14 | 15 | 16 | 17 => __Symbol::Variant0(__token),
            _ => unreachable!(),
        }
    }
    fn __simulate_reduce<
        'b,
        'r,
        't,
    >(
        __reduce_index: i8,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> __state_machine::SimulatedReduce<__StateMachine<'b, 'r, 't>>
    where
        'r: 'b,
        't: 'b,
    {
        match __reduce_index {
            0 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 3,
                    nonterminal_produced: 0,
                }
            }
            1 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 3,
                    nonterminal_produced: 0,
                }
            }
            2 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 3,
                    nonterminal_produced: 0,
                }
            }
            3 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 3,
                    nonterminal_produced: 0,
                }
            }
            4 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 3,
                    nonterminal_produced: 0,
                }
            }
            5 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 2,
                    nonterminal_produced: 1,
                }
            }
            6 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 2,
                    nonterminal_produced: 1,
                }
            }
            7 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 2,
                }
            }
            8 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 2,
                }
            }
            9 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 3,
                }
            }
            10 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 3,
                }
            }
            11 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 3,
                }
            }
            12 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 3,
                }
            }
            13 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 4,
                }
            }
            14 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 5,
                }
            }
            15 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 6,
                }
            }
            16 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 7,
                }
            }
            17 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 8,
                }
            }
            18 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 9,
                }
            }
            19 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 9,
                }
            }
            20 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 9,
                }
            }
            21 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 9,
                }
            }
            22 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 9,
                }
            }
            23 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 9,
                }
            }
            24 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 1,
                    nonterminal_produced: 9,
                }
            }
            25 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 3,
                    nonterminal_produced: 9,
                }
            }
            26 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 3,
                    nonterminal_produced: 9,
                }
            }
            27 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 3,
                    nonterminal_produced: 9,
                }
            }
            28 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 3,
                    nonterminal_produced: 9,
                }
            }
            29 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 3,
                    nonterminal_produced: 9,
                }
            }
            30 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 0,
                    nonterminal_produced: 10,
                }
            }
            31 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 2,
                    nonterminal_produced: 10,
                }
            }
            32 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 2,
                    nonterminal_produced: 10,
                }
            }
            33 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 2,
                    nonterminal_produced: 10,
                }
            }
            34 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 2,
                    nonterminal_produced: 10,
                }
            }
            35 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 2,
                    nonterminal_produced: 10,
                }
            }
            36 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 2,
                    nonterminal_produced: 10,
                }
            }
            37 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 2,
                    nonterminal_produced: 10,
                }
            }
            38 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 4,
                    nonterminal_produced: 10,
                }
            }
            39 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 4,
                    nonterminal_produced: 10,
                }
            }
            40 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 4,
                    nonterminal_produced: 10,
                }
            }
            41 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 4,
                    nonterminal_produced: 10,
                }
            }
            42 => {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop: 4,
                    nonterminal_produced: 10,
                }
            }
            43 => __state_machine::SimulatedReduce::Accept,
            _ => panic!("invalid reduction index {__reduce_index}")
        }
    }
    pub struct ClauseParser {
        _priv: (),
    }

    impl Default for ClauseParser { fn default() -> Self { Self::new() } }
    impl ClauseParser {
        pub fn new() -> ClauseParser {
            ClauseParser {
                _priv: (),
            }
        }

        #[allow(dead_code)]
        pub fn parse<
            'b,
            'r,
            't,
            __TOKEN: __ToTriple<'b, 'r, 't, >,
            __TOKENS: IntoIterator<Item=__TOKEN>,
        >(
            &self,
            builder: &'b mut Builder<'r, 't>,
            __tokens0: __TOKENS,
        ) -> Result<(), __lalrpop_util::ParseError<(), Token, Box<Fault>>>
        {
            let __tokens = __tokens0.into_iter();
            let mut __tokens = __tokens.map(|t| __ToTriple::to_triple(t));
            __state_machine::Parser::drive(
                __StateMachine {
                    builder,
                    __phantom: core::marker::PhantomData::<(&(), &(), &())>,
                },
                __tokens,
            )
        }
    }
    fn __accepts<
        'b,
        'r,
        't,
    >(
        __error_state: Option<i8>,
        __states: &[i8],
        __opt_integer: Option<usize>,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> bool
    where
        'r: 'b,
        't: 'b,
    {
        let mut __states = __states.to_vec();
        __states.extend(__error_state);
        loop {
            let mut __states_len = __states.len();
            let __top = __states[__states_len - 1];
            let __action = match __opt_integer {
                None => __EOF_ACTION[__top as usize],
                Some(__integer) => __action(__top, __integer),
            };
            if __action == 0 { return false; }
            if __action > 0 { return true; }
            let (__to_pop, __nt) = match __simulate_reduce(-(__action + 1), core::marker::PhantomData::<(&(), &(), &())>) {
                __state_machine::SimulatedReduce::Reduce {
                    states_to_pop, nonterminal_produced
                } => (states_to_pop, nonterminal_produced),
                __state_machine::SimulatedReduce::Accept => return true,
            };
            __states_len -= __to_pop;
            __states.truncate(__states_len);
            let __top = __states[__states_len - 1];
            let __next_state = __goto(__top, __nt);
            __states.push(__next_state);
        }
    }
    fn __reduce<
        'b,
        'r,
        't,
    >(
        builder: &'b mut Builder<'r, 't>,
        __action: i8,
        __lookahead_start: Option<&()>,
        __states: &mut alloc::vec::Vec<i8>,
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> Option<Result<(),__lalrpop_util::ParseError<(), Token, Box<Fault>>>>
    {
        let (__pop_states, __nonterminal) = match __action {
            0 => {
                __reduce0(builder, __lookahead_start, __symbols, core::marker::PhantomData::<(&(), &(), &())>)
            }
            1 => {
                __reduce1(builder, __lookahead_start, __symbols, core::marker::PhantomData::<(&(), &(), &())>)
            }
            2 => {
                __reduce2(builder, __lookahead_start, __symbols, core::marker::PhantomData::<(&(), &(), &())>)
            }
            3 => {
                __reduce3(builder, __lookahead_start, __symbols, core::marker::PhantomData::<(&(), &(), &())>)
            }
            4 => {
                __reduce4(builder, __lookahead_start, __symbols, core::marker::PhantomData::<(&(), &(), &())>)
            }
            5 => {
                // Clause = Run, "." => ActionFn(30);
                assert!(__symbols.len() >= 2);
                let __sym1 = __pop_Variant0(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym1.2.clone();
                let __nt = match super::__action30::<>(builder, __sym0, __sym1) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (2, 1)
            }
            6 => {
                // Clause = Run, "end of text" => ActionFn(31);
                assert!(__symbols.len() >= 2);
                let __sym1 = __pop_Variant0(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym1.2.clone();
                let __nt = match super::__action31::<>(builder, __sym0, __sym1) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (2, 1)
            }
            7 => {
                __reduce7(builder, __lookahead_start, __symbols, core::marker::PhantomData::<(&(), &(), &())>)
            }
            8 => {
                __reduce8(builder, __lookahead_start, __symbols, core::marker::PhantomData::<(&(), &(), &())>)
            }
            9 => {
                __reduce9(builder, __lookahead_start, __symbols, core::marker::PhantomData::<(&(), &(), &())>)
            }
            10 => {
                __reduce10(builder, __lookahead_start, __symbols, core::marker::PhantomData::<(&(), &(), &())>)
            }
            11 => {
                __reduce11(builder, __lookahead_start, __symbols, core::marker::PhantomData::<(&(), &(), &())>)
            }
            12 => {
                __reduce12(builder, __lookahead_start, __symbols, core::marker::PhantomData::<(&(), &(), &())>)
            }
            13 => {
                // Open<"("> = "(" => ActionFn(23);
                let __sym0 = __pop_Variant0(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym0.2.clone();
                let __nt = match super::__action23::<>(builder, __sym0) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (1, 4)
            }
            14 => {
                // Open<"["> = "[" => ActionFn(22);
                let __sym0 = __pop_Variant0(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym0.2.clone();
                let __nt = match super::__action22::<>(builder, __sym0) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (1, 5)
            }
            15 => {
                // Open<"name("> = "name(" => ActionFn(24);
                let __sym0 = __pop_Variant0(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym0.2.clone();
                let __nt = match super::__action24::<>(builder, __sym0) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (1, 6)
            }
            16 => {
                // Open<"{"> = "{" => ActionFn(21);
                let __sym0 = __pop_Variant0(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym0.2.clone();
                let __nt = match super::__action21::<>(builder, __sym0) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (1, 7)
            }
            17 => {
                // Open<"{|"> = "{|" => ActionFn(20);
                let __sym0 = __pop_Variant0(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym0.2.clone();
                let __nt = match super::__action20::<>(builder, __sym0) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (1, 8)
            }
            18 => {
                // Primary = "name" => ActionFn(6);
                let __sym0 = __pop_Variant0(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym0.2.clone();
                let __nt = match super::__action6::<>(builder, __sym0) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (1, 9)
            }
            19 => {
                // Primary = "variable" => ActionFn(32);
                let __sym0 = __pop_Variant0(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym0.2.clone();
                let __nt = match super::__action32::<>(builder, __sym0) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (1, 9)
            }
            20 => {
                // Primary = "number" => ActionFn(33);
                let __sym0 = __pop_Variant0(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym0.2.clone();
                let __nt = match super::__action33::<>(builder, __sym0) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (1, 9)
            }
            21 => {
                // Primary = "text" => ActionFn(34);
                let __sym0 = __pop_Variant0(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym0.2.clone();
                let __nt = match super::__action34::<>(builder, __sym0) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (1, 9)
            }
            22 => {
                // Primary = "invalid" => ActionFn(35);
                let __sym0 = __pop_Variant0(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym0.2.clone();
                let __nt = match super::__action35::<>(builder, __sym0) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (1, 9)
            }
            23 => {
                // Primary = "," => ActionFn(8);
                let __sym0 = __pop_Variant0(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym0.2.clone();
                let __nt = match super::__action8::<>(builder, __sym0) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (1, 9)
            }
            24 => {
                // Primary = "|" => ActionFn(9);
                let __sym0 = __pop_Variant0(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym0.2.clone();
                let __nt = match super::__action9::<>(builder, __sym0) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (1, 9)
            }
            25 => {
                // Primary = Open<"name(">, Run, ")" => ActionFn(25);
                assert!(__symbols.len() >= 3);
                let __sym2 = __pop_Variant0(__symbols);
                let __sym1 = __pop_Variant1(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym2.2.clone();
                let __nt = match super::__action25::<>(builder, __sym0, __sym1, __sym2) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (3, 9)
            }
            26 => {
                // Primary = Open<"(">, Run, ")" => ActionFn(26);
                assert!(__symbols.len() >= 3);
                let __sym2 = __pop_Variant0(__symbols);
                let __sym1 = __pop_Variant1(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym2.2.clone();
                let __nt = match super::__action26::<>(builder, __sym0, __sym1, __sym2) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (3, 9)
            }
            27 => {
                // Primary = Open<"[">, Run, "]" => ActionFn(27);
                assert!(__symbols.len() >= 3);
                let __sym2 = __pop_Variant0(__symbols);
                let __sym1 = __pop_Variant1(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym2.2.clone();
                let __nt = match super::__action27::<>(builder, __sym0, __sym1, __sym2) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (3, 9)
            }
            28 => {
                // Primary = Open<"{">, Run, "}" => ActionFn(28);
                assert!(__symbols.len() >= 3);
                let __sym2 = __pop_Variant0(__symbols);
                let __sym1 = __pop_Variant1(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym2.2.clone();
                let __nt = match super::__action28::<>(builder, __sym0, __sym1, __sym2) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (3, 9)
            }
            29 => {
                // Primary = Open<"{|">, Run, "||text|}" => ActionFn(29);
                assert!(__symbols.len() >= 3);
                let __sym2 = __pop_Variant0(__symbols);
                let __sym1 = __pop_Variant1(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym2.2.clone();
                let __nt = match super::__action29::<>(builder, __sym0, __sym1, __sym2) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (3, 9)
            }
            30 => {
                __reduce30(builder, __lookahead_start, __symbols, core::marker::PhantomData::<(&(), &(), &())>)
            }
            31 => {
                // Run = Run, "name" => ActionFn(36);
                assert!(__symbols.len() >= 2);
                let __sym1 = __pop_Variant0(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym1.2.clone();
                let __nt = match super::__action36::<>(builder, __sym0, __sym1) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (2, 10)
            }
            32 => {
                // Run = Run, "variable" => ActionFn(37);
                assert!(__symbols.len() >= 2);
                let __sym1 = __pop_Variant0(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym1.2.clone();
                let __nt = match super::__action37::<>(builder, __sym0, __sym1) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (2, 10)
            }
            33 => {
                // Run = Run, "number" => ActionFn(38);
                assert!(__symbols.len() >= 2);
                let __sym1 = __pop_Variant0(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym1.2.clone();
                let __nt = match super::__action38::<>(builder, __sym0, __sym1) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (2, 10)
            }
            34 => {
                // Run = Run, "text" => ActionFn(39);
                assert!(__symbols.len() >= 2);
                let __sym1 = __pop_Variant0(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym1.2.clone();
                let __nt = match super::__action39::<>(builder, __sym0, __sym1) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (2, 10)
            }
            35 => {
                // Run = Run, "invalid" => ActionFn(40);
                assert!(__symbols.len() >= 2);
                let __sym1 = __pop_Variant0(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym1.2.clone();
                let __nt = match super::__action40::<>(builder, __sym0, __sym1) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (2, 10)
            }
            36 => {
                // Run = Run, "," => ActionFn(41);
                assert!(__symbols.len() >= 2);
                let __sym1 = __pop_Variant0(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym1.2.clone();
                let __nt = match super::__action41::<>(builder, __sym0, __sym1) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (2, 10)
            }
            37 => {
                // Run = Run, "|" => ActionFn(42);
                assert!(__symbols.len() >= 2);
                let __sym1 = __pop_Variant0(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym1.2.clone();
                let __nt = match super::__action42::<>(builder, __sym0, __sym1) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (2, 10)
            }
            38 => {
                // Run = Run, Open<"name(">, Run, ")" => ActionFn(43);
                assert!(__symbols.len() >= 4);
                let __sym3 = __pop_Variant0(__symbols);
                let __sym2 = __pop_Variant1(__symbols);
                let __sym1 = __pop_Variant1(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym3.2.clone();
                let __nt = match super::__action43::<>(builder, __sym0, __sym1, __sym2, __sym3) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (4, 10)
            }
            39 => {
                // Run = Run, Open<"(">, Run, ")" => ActionFn(44);
                assert!(__symbols.len() >= 4);
                let __sym3 = __pop_Variant0(__symbols);
                let __sym2 = __pop_Variant1(__symbols);
                let __sym1 = __pop_Variant1(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym3.2.clone();
                let __nt = match super::__action44::<>(builder, __sym0, __sym1, __sym2, __sym3) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (4, 10)
            }
            40 => {
                // Run = Run, Open<"[">, Run, "]" => ActionFn(45);
                assert!(__symbols.len() >= 4);
                let __sym3 = __pop_Variant0(__symbols);
                let __sym2 = __pop_Variant1(__symbols);
                let __sym1 = __pop_Variant1(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym3.2.clone();
                let __nt = match super::__action45::<>(builder, __sym0, __sym1, __sym2, __sym3) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (4, 10)
            }
            41 => {
                // Run = Run, Open<"{">, Run, "}" => ActionFn(46);
                assert!(__symbols.len() >= 4);
                let __sym3 = __pop_Variant0(__symbols);
                let __sym2 = __pop_Variant1(__symbols);
                let __sym1 = __pop_Variant1(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym3.2.clone();
                let __nt = match super::__action46::<>(builder, __sym0, __sym1, __sym2, __sym3) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (4, 10)
            }
            42 => {
                // Run = Run, Open<"{|">, Run, "||text|}" => ActionFn(47);
                assert!(__symbols.len() >= 4);
                let __sym3 = __pop_Variant0(__symbols);
                let __sym2 = __pop_Variant1(__symbols);
                let __sym1 = __pop_Variant1(__symbols);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym3.2.clone();
                let __nt = match super::__action47::<>(builder, __sym0, __sym1, __sym2, __sym3) {
                    Ok(v) => v,
                    Err(e) => return Some(Err(e)),
                };
                __symbols.push((__start, __Symbol::Variant1(__nt), __end));
                (4, 10)
            }
            43 => {
                // __Clause = Clause => ActionFn(0);
                let __sym0 = __pop_Variant1(__symbols);
                let __start = __sym0.0.clone();
                let __end = __sym0.2.clone();
                let __nt = super::__action0::<>(builder, __sym0);
                return Some(Ok(__nt));
            }
            _ => panic!("invalid action code {__action}")
        };
        let __states_len = __states.len();
        __states.truncate(__states_len - __pop_states);
        let __state = *__states.last().unwrap();
        let __next_state = __goto(__state, __nonterminal);
        __states.push(__next_state);
        None
    }
    #[inline(never)]
    fn __symbol_type_mismatch() -> ! {
        panic!("symbol type mismatch")
    }
    fn __pop_Variant1<
    >(
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>
    ) -> ((), (), ())
     {
        match __symbols.pop() {
            Some((__l, __Symbol::Variant1(__v), __r)) => (__l, __v, __r),
            _ => __symbol_type_mismatch()
        }
    }
    fn __pop_Variant0<
    >(
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>
    ) -> ((), Token, ())
     {
        match __symbols.pop() {
            Some((__l, __Symbol::Variant0(__v), __r)) => (__l, __v, __r),
            _ => __symbol_type_mismatch()
        }
    }
    fn __reduce0<
        'b,
        'r,
        't,
    >(
        builder: &'b mut Builder<'r, 't>,
        __lookahead_start: Option<&()>,
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> (usize, usize)
    {
        // Brackets = Open<"name(">, Run, ")" => ActionFn(15);
        assert!(__symbols.len() >= 3);
        let __sym2 = __pop_Variant0(__symbols);
        let __sym1 = __pop_Variant1(__symbols);
        let __sym0 = __pop_Variant1(__symbols);
        let __start = __sym0.0.clone();
        let __end = __sym2.2.clone();
        let __nt = super::__action15::<>(builder, __sym0, __sym1, __sym2);
        __symbols.push((__start, __Symbol::Variant0(__nt), __end));
        (3, 0)
    }
    fn __reduce1<
        'b,
        'r,
        't,
    >(
        builder: &'b mut Builder<'r, 't>,
        __lookahead_start: Option<&()>,
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> (usize, usize)
    {
        // Brackets = Open<"(">, Run, ")" => ActionFn(16);
        assert!(__symbols.len() >= 3);
        let __sym2 = __pop_Variant0(__symbols);
        let __sym1 = __pop_Variant1(__symbols);
        let __sym0 = __pop_Variant1(__symbols);
        let __start = __sym0.0.clone();
        let __end = __sym2.2.clone();
        let __nt = super::__action16::<>(builder, __sym0, __sym1, __sym2);
        __symbols.push((__start, __Symbol::Variant0(__nt), __end));
        (3, 0)
    }
    fn __reduce2<
        'b,
        'r,
        't,
    >(
        builder: &'b mut Builder<'r, 't>,
        __lookahead_start: Option<&()>,
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> (usize, usize)
    {
        // Brackets = Open<"[">, Run, "]" => ActionFn(17);
        assert!(__symbols.len() >= 3);
        let __sym2 = __pop_Variant0(__symbols);
        let __sym1 = __pop_Variant1(__symbols);
        let __sym0 = __pop_Variant1(__symbols);
        let __start = __sym0.0.clone();
        let __end = __sym2.2.clone();
        let __nt = super::__action17::<>(builder, __sym0, __sym1, __sym2);
        __symbols.push((__start, __Symbol::Variant0(__nt), __end));
        (3, 0)
    }
    fn __reduce3<
        'b,
        'r,
        't,
    >(
        builder: &'b mut Builder<'r, 't>,
        __lookahead_start: Option<&()>,
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> (usize, usize)
    {
        // Brackets = Open<"{">, Run, "}" => ActionFn(18);
        assert!(__symbols.len() >= 3);
        let __sym2 = __pop_Variant0(__symbols);
        let __sym1 = __pop_Variant1(__symbols);
        let __sym0 = __pop_Variant1(__symbols);
        let __start = __sym0.0.clone();
        let __end = __sym2.2.clone();
        let __nt = super::__action18::<>(builder, __sym0, __sym1, __sym2);
        __symbols.push((__start, __Symbol::Variant0(__nt), __end));
        (3, 0)
    }
    fn __reduce4<
        'b,
        'r,
        't,
    >(
        builder: &'b mut Builder<'r, 't>,
        __lookahead_start: Option<&()>,
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> (usize, usize)
    {
        // Brackets = Open<"{|">, Run, "||text|}" => ActionFn(19);
        assert!(__symbols.len() >= 3);
        let __sym2 = __pop_Variant0(__symbols);
        let __sym1 = __pop_Variant1(__symbols);
        let __sym0 = __pop_Variant1(__symbols);
        let __start = __sym0.0.clone();
        let __end = __sym2.2.clone();
        let __nt = super::__action19::<>(builder, __sym0, __sym1, __sym2);
        __symbols.push((__start, __Symbol::Variant0(__nt), __end));
        (3, 0)
    }
    fn __reduce7<
        'b,
        'r,
        't,
    >(
        builder: &'b mut Builder<'r, 't>,
        __lookahead_start: Option<&()>,
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> (usize, usize)
    {
        // End = "." => ActionFn(2);
        let __sym0 = __pop_Variant0(__symbols);
        let __start = __sym0.0.clone();
        let __end = __sym0.2.clone();
        let __nt = super::__action2::<>(builder, __sym0);
        __symbols.push((__start, __Symbol::Variant0(__nt), __end));
        (1, 2)
    }
    fn __reduce8<
        'b,
        'r,
        't,
    >(
        builder: &'b mut Builder<'r, 't>,
        __lookahead_start: Option<&()>,
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> (usize, usize)
    {
        // End = "end of text" => ActionFn(3);
        let __sym0 = __pop_Variant0(__symbols);
        let __start = __sym0.0.clone();
        let __end = __sym0.2.clone();
        let __nt = super::__action3::<>(builder, __sym0);
        __symbols.push((__start, __Symbol::Variant0(__nt), __end));
        (1, 2)
    }
    fn __reduce9<
        'b,
        'r,
        't,
    >(
        builder: &'b mut Builder<'r, 't>,
        __lookahead_start: Option<&()>,
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> (usize, usize)
    {
        // Leaf = "variable" => ActionFn(11);
        let __sym0 = __pop_Variant0(__symbols);
        let __start = __sym0.0.clone();
        let __end = __sym0.2.clone();
        let __nt = super::__action11::<>(builder, __sym0);
        __symbols.push((__start, __Symbol::Variant0(__nt), __end));
        (1, 3)
    }
    fn __reduce10<
        'b,
        'r,
        't,
    >(
        builder: &'b mut Builder<'r, 't>,
        __lookahead_start: Option<&()>,
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> (usize, usize)
    {
        // Leaf = "number" => ActionFn(12);
        let __sym0 = __pop_Variant0(__symbols);
        let __start = __sym0.0.clone();
        let __end = __sym0.2.clone();
        let __nt = super::__action12::<>(builder, __sym0);
        __symbols.push((__start, __Symbol::Variant0(__nt), __end));
        (1, 3)
    }
    fn __reduce11<
        'b,
        'r,
        't,
    >(
        builder: &'b mut Builder<'r, 't>,
        __lookahead_start: Option<&()>,
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> (usize, usize)
    {
        // Leaf = "text" => ActionFn(13);
        let __sym0 = __pop_Variant0(__symbols);
        let __start = __sym0.0.clone();
        let __end = __sym0.2.clone();
        let __nt = super::__action13::<>(builder, __sym0);
        __symbols.push((__start, __Symbol::Variant0(__nt), __end));
        (1, 3)
    }
    fn __reduce12<
        'b,
        'r,
        't,
    >(
        builder: &'b mut Builder<'r, 't>,
        __lookahead_start: Option<&()>,
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> (usize, usize)
    {
        // Leaf = "invalid" => ActionFn(14);
        let __sym0 = __pop_Variant0(__symbols);
        let __start = __sym0.0.clone();
        let __end = __sym0.2.clone();
        let __nt = super::__action14::<>(builder, __sym0);
        __symbols.push((__start, __Symbol::Variant0(__nt), __end));
        (1, 3)
    }
    fn __reduce30<
        'b,
        'r,
        't,
    >(
        builder: &'b mut Builder<'r, 't>,
        __lookahead_start: Option<&()>,
        __symbols: &mut alloc::vec::Vec<((),__Symbol<>,())>,
        _: core::marker::PhantomData<(&'b (), &'r (), &'t ())>,
    ) -> (usize, usize)
    {
        // Run =  => ActionFn(4);
        let __start = __lookahead_start.cloned().or_else(|| __symbols.last().map(|s| s.2.clone())).unwrap_or_default();
        let __end = __start.clone();
        let __nt = super::__action4::<>(builder, &__start, &__end);
        __symbols.push((__start, __Symbol::Variant1(__nt), __end));
        (0, 10)
    }
}
#[allow(unused_imports)]
pub use self::__parse__Clause::ClauseParser;

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action0<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), (), ()),
)
{
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action1<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, _, _): ((), (), ()),
    (_, end, _): ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    builder.finish(end).map_err(ParseError::from)
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action2<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Token
{
    __0
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action3<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Token
{
    __0
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action4<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __lookbehind: &(),
    __lookahead: &(),
)
{
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action5<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), (), ()),
    (_, __1, _): ((), (), ()),
)
{
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action6<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    builder.name(__0).map_err(ParseError::from)
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action7<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    builder.leaf(__0).map_err(ParseError::from)
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action8<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    builder.comma(__0).map_err(ParseError::from)
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action9<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    builder.bar(__0).map_err(ParseError::from)
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action10<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    builder.close(__0).map_err(ParseError::from)
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action11<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Token
{
    __0
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action12<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Token
{
    __0
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action13<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Token
{
    __0
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action14<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Token
{
    __0
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action15<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, _, _): ((), (), ()),
    (_, _, _): ((), (), ()),
    (_, __0, _): ((), Token, ()),
) -> Token
{
    __0
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action16<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, _, _): ((), (), ()),
    (_, _, _): ((), (), ()),
    (_, __0, _): ((), Token, ()),
) -> Token
{
    __0
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action17<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, _, _): ((), (), ()),
    (_, _, _): ((), (), ()),
    (_, __0, _): ((), Token, ()),
) -> Token
{
    __0
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action18<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, _, _): ((), (), ()),
    (_, _, _): ((), (), ()),
    (_, __0, _): ((), Token, ()),
) -> Token
{
    __0
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action19<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, _, _): ((), (), ()),
    (_, _, _): ((), (), ()),
    (_, __0, _): ((), Token, ()),
) -> Token
{
    __0
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action20<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    builder.open(__0).map_err(ParseError::from)
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action21<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    builder.open(__0).map_err(ParseError::from)
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action22<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    builder.open(__0).map_err(ParseError::from)
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action23<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    builder.open(__0).map_err(ParseError::from)
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes, clippy::just_underscores_and_digits, clippy::extra_unused_type_parameters)]
fn __action24<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    (_, __0, _): ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    builder.open(__0).map_err(ParseError::from)
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action25<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), (), ()),
    __2: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __0.0.clone();
    let __end0 = __2.2.clone();
    let __temp0 = __action15(
        builder,
        __0,
        __1,
        __2,
    );
    let __temp0 = (__start0, __temp0, __end0);
    __action10(
        builder,
        __temp0,
    )
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action26<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), (), ()),
    __2: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __0.0.clone();
    let __end0 = __2.2.clone();
    let __temp0 = __action16(
        builder,
        __0,
        __1,
        __2,
    );
    let __temp0 = (__start0, __temp0, __end0);
    __action10(
        builder,
        __temp0,
    )
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action27<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), (), ()),
    __2: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __0.0.clone();
    let __end0 = __2.2.clone();
    let __temp0 = __action17(
        builder,
        __0,
        __1,
        __2,
    );
    let __temp0 = (__start0, __temp0, __end0);
    __action10(
        builder,
        __temp0,
    )
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action28<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), (), ()),
    __2: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __0.0.clone();
    let __end0 = __2.2.clone();
    let __temp0 = __action18(
        builder,
        __0,
        __1,
        __2,
    );
    let __temp0 = (__start0, __temp0, __end0);
    __action10(
        builder,
        __temp0,
    )
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action29<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), (), ()),
    __2: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __0.0.clone();
    let __end0 = __2.2.clone();
    let __temp0 = __action19(
        builder,
        __0,
        __1,
        __2,
    );
    let __temp0 = (__start0, __temp0, __end0);
    __action10(
        builder,
        __temp0,
    )
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action30<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __1.0.clone();
    let __end0 = __1.2.clone();
    let __temp0 = __action2(
        builder,
        __1,
    );
    let __temp0 = (__start0, __temp0, __end0);
    __action1(
        builder,
        __0,
        __temp0,
    )
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action31<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __1.0.clone();
    let __end0 = __1.2.clone();
    let __temp0 = __action3(
        builder,
        __1,
    );
    let __temp0 = (__start0, __temp0, __end0);
    __action1(
        builder,
        __0,
        __temp0,
    )
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action32<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __0.0.clone();
    let __end0 = __0.2.clone();
    let __temp0 = __action11(
        builder,
        __0,
    );
    let __temp0 = (__start0, __temp0, __end0);
    __action7(
        builder,
        __temp0,
    )
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action33<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __0.0.clone();
    let __end0 = __0.2.clone();
    let __temp0 = __action12(
        builder,
        __0,
    );
    let __temp0 = (__start0, __temp0, __end0);
    __action7(
        builder,
        __temp0,
    )
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action34<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __0.0.clone();
    let __end0 = __0.2.clone();
    let __temp0 = __action13(
        builder,
        __0,
    );
    let __temp0 = (__start0, __temp0, __end0);
    __action7(
        builder,
        __temp0,
    )
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action35<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __0.0.clone();
    let __end0 = __0.2.clone();
    let __temp0 = __action14(
        builder,
        __0,
    );
    let __temp0 = (__start0, __temp0, __end0);
    __action7(
        builder,
        __temp0,
    )
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action36<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __1.0.clone();
    let __end0 = __1.2.clone();
    let __temp0 = __action6(
        builder,
        __1,
    )?;
    let __temp0 = (__start0, __temp0, __end0);
    Ok(__action5(
        builder,
        __0,
        __temp0,
    ))
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action37<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __1.0.clone();
    let __end0 = __1.2.clone();
    let __temp0 = __action32(
        builder,
        __1,
    )?;
    let __temp0 = (__start0, __temp0, __end0);
    Ok(__action5(
        builder,
        __0,
        __temp0,
    ))
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action38<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __1.0.clone();
    let __end0 = __1.2.clone();
    let __temp0 = __action33(
        builder,
        __1,
    )?;
    let __temp0 = (__start0, __temp0, __end0);
    Ok(__action5(
        builder,
        __0,
        __temp0,
    ))
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action39<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __1.0.clone();
    let __end0 = __1.2.clone();
    let __temp0 = __action34(
        builder,
        __1,
    )?;
    let __temp0 = (__start0, __temp0, __end0);
    Ok(__action5(
        builder,
        __0,
        __temp0,
    ))
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action40<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __1.0.clone();
    let __end0 = __1.2.clone();
    let __temp0 = __action35(
        builder,
        __1,
    )?;
    let __temp0 = (__start0, __temp0, __end0);
    Ok(__action5(
        builder,
        __0,
        __temp0,
    ))
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action41<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __1.0.clone();
    let __end0 = __1.2.clone();
    let __temp0 = __action8(
        builder,
        __1,
    )?;
    let __temp0 = (__start0, __temp0, __end0);
    Ok(__action5(
        builder,
        __0,
        __temp0,
    ))
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action42<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __1.0.clone();
    let __end0 = __1.2.clone();
    let __temp0 = __action9(
        builder,
        __1,
    )?;
    let __temp0 = (__start0, __temp0, __end0);
    Ok(__action5(
        builder,
        __0,
        __temp0,
    ))
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action43<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), (), ()),
    __2: ((), (), ()),
    __3: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __1.0.clone();
    let __end0 = __3.2.clone();
    let __temp0 = __action25(
        builder,
        __1,
        __2,
        __3,
    )?;
    let __temp0 = (__start0, __temp0, __end0);
    Ok(__action5(
        builder,
        __0,
        __temp0,
    ))
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action44<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), (), ()),
    __2: ((), (), ()),
    __3: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __1.0.clone();
    let __end0 = __3.2.clone();
    let __temp0 = __action26(
        builder,
        __1,
        __2,
        __3,
    )?;
    let __temp0 = (__start0, __temp0, __end0);
    Ok(__action5(
        builder,
        __0,
        __temp0,
    ))
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action45<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), (), ()),
    __2: ((), (), ()),
    __3: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __1.0.clone();
    let __end0 = __3.2.clone();
    let __temp0 = __action27(
        builder,
        __1,
        __2,
        __3,
    )?;
    let __temp0 = (__start0, __temp0, __end0);
    Ok(__action5(
        builder,
        __0,
        __temp0,
    ))
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action46<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), (), ()),
    __2: ((), (), ()),
    __3: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __1.0.clone();
    let __end0 = __3.2.clone();
    let __temp0 = __action28(
        builder,
        __1,
        __2,
        __3,
    )?;
    let __temp0 = (__start0, __temp0, __end0);
    Ok(__action5(
        builder,
        __0,
        __temp0,
    ))
}

#[allow(unused_variables)]
#[allow(clippy::too_many_arguments, clippy::needless_lifetimes,
    clippy::just_underscores_and_digits, clippy::clone_on_copy, clippy::unit_arg)]
fn __action47<
    'b,
    'r,
    't,
>(
    builder: &'b mut Builder<'r, 't>,
    __0: ((), (), ()),
    __1: ((), (), ()),
    __2: ((), (), ()),
    __3: ((), Token, ()),
) -> Result<(),__lalrpop_util::ParseError<(),Token,Box<Fault>>>
{
    let __start0 = __1.0.clone();
    let __end0 = __3.2.clone();
    let __temp0 = __action29(
        builder,
        __1,
        __2,
        __3,
    )?;
    let __temp0 = (__start0, __temp0, __end0);
    Ok(__action5(
        builder,
        __0,
        __temp0,
    ))
}

#[allow(clippy::type_complexity, dead_code)]
pub trait __ToTriple<'b, 'r, 't, >
{
    fn to_triple(self) -> Result<((),Token,()), __lalrpop_util::ParseError<(), Token, Box<Fault>>>;
}

impl<'b, 'r, 't, > __ToTriple<'b, 'r, 't, > for Token
{
    fn to_triple(self) -> Result<((),Token,()), __lalrpop_util::ParseError<(), Token, Box<Fault>>> {
        Ok(((), self, ()))
    }
}
impl<'b, 'r, 't, > __ToTriple<'b, 'r, 't, > for Result<Token,Box<Fault>>
{
    fn to_triple(self) -> Result<((),Token,()), __lalrpop_util::ParseError<(), Token, Box<Fault>>> {
        match self {
            Ok(v) => Ok(((), v, ())),
            Err(error) => Err(__lalrpop_util::ParseError::User { error }),
        }
    }
}
