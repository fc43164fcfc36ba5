:- module(c45kb_tests, [walk/5, passes/2, named_test/4, tests_text/2, sentence/4]).

/** <module> The tests that a model makes of a case, as terms and in words
*/

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [list_to_set/2, member/2, reverse/2]).
:- use_module(model).

:- meta_predicate walk(+, 3, +, -, -).

%!  walk(+Model, :Ask, +Known0, -Known, -Tests) is det.
%
%   Makes the model's tests in order. Known0 and Known are Position-Value pairs.
%   A value that is needed and absent comes from call(Ask, Position, TestsSoFar, Value),
%   which leaves Value unbound if it is unknown.

walk(Model, Ask, Known0, Known, Tests) :-
    (   model(Model, property(kind, rules))
    ->  walk_rules(Model, Ask, 1, Known0-[], Known-Latest)
    ;   walk_tree(Model, Ask, 1, Known0-[], Known-Latest)
    ),
    in_order(Latest, Tests).

in_order(Latest, Tests) :-
    reverse(Latest, Repeating),
    list_to_set(Repeating, Tests).

value(Ask, Position, Value, Known0-Latest, Known-Latest) :-
    (   memberchk(Position-Found, Known0)
    ->  Value = Found,
        Known = Known0
    ;   in_order(Latest, Tests),
        call(Ask, Position, Tests, Value),
        Known = [Position-Value|Known0]
    ).

note(Test, Known-Latest, Known-[Test|Latest]).

walk_tree(Model, Ask, Node) -->
    (   { branch_test(Model, Node, Position, _, _) }
    ->  value(Ask, Position, Value),
        { once(model(Model, attribute(Name, Position, _))) },
        (   { var(Value) }
        ->  note(unknown(Name)),
            { findall(Child, weighty_child(Model, Node, Child), Children) },
            foldl(walk_tree(Model, Ask), Children)
        ;   { branch_test(Model, Node, _, Test, Child), passes(Test, Value) }
        ->  { named_test(Model, Position, Test, Named) },
            note(Named),
            walk_tree(Model, Ask, Child)
        ;   note(unseen(Name = Value))
        )
    ;   []
    ).

weighty_child(Model, Node, Child) :-
    branch_test(Model, Node, _, _, Child),
    model(Model, node(Child, _, Mass, _)),
    Mass > 0.

walk_rules(Model, Ask, Rule, State0, State) :-
    findall(Position-Test, rule_test(Model, Rule, Position, Test), Conditions),
    settle(Conditions, Model, Ask, Outcome, State0, State1),
    (   Outcome = failed(Named)
    ->  note(Named, State1, State2),
        Next is Rule + 1,
        walk_rules(Model, Ask, Next, State2, State)
    ;   findall(Named, (member(Position-Test, Conditions), named_test(Model, Position, Test, Named)), Passed),
        foldl(note, Passed, State1, State)
    ).

%   Asks nothing for a rule that the known values already rule out.

settle(Conditions, Model, Ask, Outcome, Known-Latest, State) :-
    (   member(Position-Test, Conditions),
        memberchk(Position-Value, Known),
        \+ passes(Test, Value)
    ->  failure(Model, Position, Test, Value, Named),
        Outcome = failed(Named),
        State = Known-Latest
    ;   member(Position-_, Conditions),
        \+ memberchk(Position-_, Known)
    ->  value(Ask, Position, _, Known-Latest, State1),
        settle(Conditions, Model, Ask, Outcome, State1, State)
    ;   Outcome = passed,
        State = Known-Latest
    ).

failure(Model, Position, Test, Value, Failure) :-
    (   var(Value)
    ->  once(model(Model, attribute(Name, Position, _))),
        Failure = unknown(Name)
    ;   named_test(Model, Position, Test, Named),
        Failure = (\+ Named)
    ).

%!  passes(+Test, ?Value) is semidet.
%
%   A missing value passes no test.

passes(at_most(Threshold), Value) :-
    number(Value),
    Value =< Threshold.
passes(above(Threshold), Value) :-
    number(Value),
    Value > Threshold.
passes(one_of(Values), Value) :-
    nonvar(Value),
    memberchk(Value, Values).

%!  named_test(+Model, +Position, +Test, -Named) is det.

named_test(Model, Position, Test, Named) :-
    once(model(Model, attribute(Name, Position, _))),
    with_name(Test, Name, Named).

with_name(at_most(Threshold), Name, Name =< Threshold).
with_name(above(Threshold), Name, Name > Threshold).
with_name(one_of(Values), Name, Named) :-
    (   Values = [Value]
    ->  Named = (Name = Value)
    ;   Named = one_of(Name, Values)
    ).

%!  sentence(+Model, +Class, +Tests, -Sentence) is det.

sentence(Model, Class, Tests, Sentence) :-
    once(model(Model, property(target, Target))),
    (   Tests == []
    ->  format(string(Sentence), "~w is ~w in every case.", [Target, Class])
    ;   tests_text(Tests, Text),
        format(string(Sentence), "~w is ~w because ~w.", [Target, Class, Text])
    ).

%!  tests_text(+Tests, -Text) is det.

tests_text(Tests, Text) :-
    maplist(test_text(is), Tests, Texts),
    atomic_list_concat(Texts, ' and ', Text).

test_text(Verb, Test, Text) :-
    (   Test = (\+ Denied)
    ->  test_text('is not', Denied, Text)
    ;   wording(Test, Name, Format, Arguments),
        format(atom(Text), "~w ~w ~@", [Name, Verb, format(Format, Arguments)])
    ).

wording(Name = Value, Name, "~w", [Value]).
wording(Name =< Threshold, Name, "at most ~w", [Threshold]).
wording(Name > Threshold, Name, "above ~w", [Threshold]).
wording(one_of(Name, Values), Name, "one of ~W", [Values, [quoted(true), spacing(next_argument)]]).
wording(unknown(Name), Name, "unknown", []).
wording(unseen(Name = Value), Name, "~w, which the model has never seen", [Value]).
