:- module(c45kb_replies, [reply/1, error_text/2]).

/** <module> Writing terms and errors for Python to read
*/

:- use_module(library(apply), [maplist/2]).

%!  reply(+Term) is det.

reply(Term) :-
    (   ground(Term)
    ->  Copy = Term
    ;   copy_term(Term, Copy, _),
        term_variables(Copy, Variables),
        maplist(=('$VAR'('_')), Variables)
    ),
    write_term(c45kb_replies, Copy,
               [quoted(true), ignore_ops(true), numbervars(true), cycles(true), fullstop(true), nl(true)]).

%!  error_text(+Error, -Text) is det.

error_text(Error, Text) :-
    (   Error = c45kb(Format, Arguments)
    ->  format(atom(Text), Format, Arguments)
    ;   Error = error(Formal, Context),
        (   subsumes_term(context(_, _), Context)
        ->  Context = context(_, Detail),
            Message = error(Formal, context(_, Detail))
        ;   Message = error(Formal, _)
        ),
        catch(message_text(Message, Text), _, fail)
    ->  true
    ;   format(atom(Text), "Unhandled exception: ~q", [Error])
    ).

message_text(Message, Text) :-
    phrase(prolog:translate_message(Message), Lines),
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    normalize_space(atom(Text), Printed).
