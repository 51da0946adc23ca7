% A flag whose value cannot be honoured raises an error. SWI-Prolog supports these values.
:- include(show).

case(set_prolog_flag(float_rounding, to_zero)).
case(set_prolog_flag(float_rounding, to_nearest)).
case(set_prolog_flag(float_underflow, error)).
case(set_prolog_flag(allow_dot_in_atom, true)).
case(set_prolog_flag(back_quotes, symbol_char)).
case(set_prolog_flag(table_incremental, true)).
case(set_prolog_flag(table_space, 1000)).
case(set_prolog_flag(gc, sometimes)).
case((set_prolog_flag(optimise, true), current_prolog_flag(optimise, _))).
case(set_prolog_flag(answer_write_options, [quoted(false)])).
case(create_prolog_flag(mine, a, [colour(red)])).
case((char_conversion(a, b), set_prolog_flag(char_conversion, true))).
case((char_conversion(a, a), set_prolog_flag(char_conversion, true), char_conversion(a, b))).
