:- module(c45kb_serve, [serve/1]).

/** <module> The Prolog side of the bridge: one request from Python, and its replies

Requests and replies are terms in files, so nothing is spliced into a goal. The
last reply is `done` or error(Text); without one, the process did not finish.
*/

:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(loading).
:- use_module(parity).
:- use_module(proved).
:- use_module(replies).

%!  serve(+RequestFile) is det.

serve(RequestFile) :-
    setup_call_cleanup(open(RequestFile, read, In, [encoding(utf8)]),
                       serve_stream(In),
                       close(In)).

serve_stream(In) :-
    read_term(In, request(ReplyFile, Loads, Job), [double_quotes(string)]),
    forall(member(Stream, [user_input, user_output, user_error]), set_stream(Stream, encoding(utf8))),
    open(ReplyFile, write, _, [encoding(utf8), alias(c45kb_replies)]),
    catch(( maplist(load, Loads),
            job(Job, In),
            reply(done)
          ),
          Error,
          ( error_text(Error, Text),
            reply(error(Text))
          )),
    close(c45kb_replies),
    flush_output(user_output).

job(check(Receiver, Probes), In) :-
    check_cases(In, Receiver, Probes).
job(query(Text, Most), _) :-
    open_string(Text, In),
    read_term(In, Goal, [variable_names(Bindings), module(user)]),
    (   read_term(In, end_of_file, [module(user)])
    ->  true
    ;   throw(c45kb("Give one goal. To join two, write a comma between them.", []))
    ),
    forall(limit(Most, user:Goal),
           ( findall([Name, Value], visible(Bindings, Name, Value), Answer),
             reply(answer(Answer))
           )).
job(ask(Model), _) :-
    user:consultation(Model, _, _).
job(facts, _) :-
    forall(dataset_fact(Fact), reply(Fact)).

visible(Bindings, Name, Value) :-
    member(Name = Bound, Bindings),
    \+ sub_atom(Name, 0, _, _, '_'),
    (   acyclic_term(Bound)
    ->  mapsubterms(portable, Bound, Value)
    ;   format(atom(Value), "~p", [Bound])
    ).

%   Rationals, dicts and handles such as streams have no spelling that Python reads.

portable(Term, Portable) :-
    (   rational(Term),
        \+ integer(Term)
    ->  Portable is float(Term)
    ;   (   is_dict(Term)
        ;   compound(Term),
            compound_name_arity(Term, _, 0)
        ;   blob(Term, Type),
            \+ memberchk(Type, [text, ucs_text, reserved_symbol])
        )
    ->  format(atom(Portable), "~p", [Term])
    ).
