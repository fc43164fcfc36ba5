:- module(c45kb_parity, [check_cases/3]).

/** <module> Comparing a model's answers with Python's, over a stream of cases
*/

:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(replies).

%!  check_cases(+In, +Receiver, +Probes) is det.
%
%   Replies mismatch(Index, Predicate, Answers) wherever the answers are not just
%   Python's class. Each of Probes is probe(When, MostAnswers, Call).

check_cases(In, Receiver, Probes) :-
    nb_setval(c45kb_reported, 0),
    forall(stream_case(In, Index, Values, Class, Complete),
           ( forall(( member(probe(When, Most, Call), Probes),
                      memberchk(When, [always, Complete])
                    ),
                    compare_answers(Receiver, Most, Call, Index, Values, Class)),
             report_progress(Index)
           )).

stream_case(In, Index, Values, Class, Complete) :-
    repeat,
    read_term(In, Term, [double_quotes(string)]),
    (   Term == end_of_file
    ->  !,
        fail
    ;   Term = case(Index, Values, Class, Complete)
    ).

compare_answers(Receiver, Most, Call, Index, Values, Class) :-
    probe_goal(Call, Values, Answer, Name, Goal),
    catch(findall(Answer, limit(Most, send(Receiver, Goal)), Answers),
          Error,
          ( error_text(Error, Text),
            Answers = error(Text)
          )),
    (   Answers == [Class]
    ->  true
    ;   reply(mismatch(Index, Name, Answers))
    ).

probe_goal(arguments(Name), Values, Answer, Name, Goal) :-
    append(Values, [Answer], Arguments),
    Goal =.. [Name|Arguments].
probe_goal(list(Name), Values, Answer, Name, Goal) :-
    Goal =.. [Name, Values, Answer].
probe_goal(named(Name, Attributes), Values, Answer, Name, Goal) :-
    pairs_keys_values(Case, Attributes, Values),
    Goal =.. [Name, Case, Answer].

send(user, Goal) :-
    call(user:Goal).
send(object(Object), Goal) :-
    user:'::'(Object, Goal).

report_progress(Index) :-
    get_time(Now),
    nb_getval(c45kb_reported, Then),
    (   Now - Then > 0.2
    ->  nb_setval(c45kb_reported, Now),
        reply(progress(Index)),
        flush_output(c45kb_replies)
    ;   true
    ).
