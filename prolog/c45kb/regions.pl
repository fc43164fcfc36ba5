:- module(c45kb_regions, [region/4]).

/** <module> Backward queries: the regions of cases that get a class

A box is a list of Position-Domain. A domain is fixed(Value), values(Values), or
between(Low, High) for the numbers above Low and at most High, where either may be `none`.
*/

:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [member/2, selectchk/3, subtract/3]).
:- use_module(model).
:- use_module(tests).

%!  region(+Model, +Known, ?Class, -Region) is nondet.

region(Model, Known, Class, Region) :-
    maplist(fixed, Known, Box0),
    (   model(Model, property(kind, rules))
    ->  rules_box(Model, 1, Box0, Class, Box)
    ;   tree_box(Model, 1, Box0, Class, Box)
    ),
    keysort(Box, Sorted),
    findall(Named, box_test(Model, Sorted, Named), Region).

fixed(Position-Value, Position-fixed(Value)).

tree_box(Model, Node, Box0, Class, Box) :-
    (   branch_test(Model, Node, Position, Test, Child),
        narrow(Position-Test, Box0, Box1)
    *-> tree_box(Model, Child, Box1, Class, Box)
    ;   once(model(Model, node(Node, Own, _, _))),
        Class-Box = Own-Box0
    ).

%   A rule gets the part of the box that meets its conditions. The rest goes on in pieces:
%   where the first condition fails, where it holds and the second fails, and so on.

rules_box(Model, Rule, Box0, Class, Box) :-
    findall(Position-Test, rule_test(Model, Rule, Position, Test), Conditions),
    Next is Rule + 1,
    (   narrow_all(Conditions, Box0, Inside)
    ->  (   model(Model, node(Rule, Class, _, _)),
            Box = Inside
        ;   outside(Conditions, Model, Box0, Piece),
            rules_box(Model, Next, Piece, Class, Box)
        )
    ;   rules_box(Model, Next, Box0, Class, Box)
    ).

narrow_all([], Box, Box).
narrow_all([Condition|Conditions], Box0, Box) :-
    narrow(Condition, Box0, Box1),
    narrow_all(Conditions, Box1, Box).

outside([Position-Test|_], Model, Box0, Box) :-
    opposite(Test, Model, Position, Opposite),
    narrow(Position-Opposite, Box0, Box).
outside([Condition|Conditions], Model, Box0, Box) :-
    narrow(Condition, Box0, Box1),
    outside(Conditions, Model, Box1, Box).

opposite(at_most(Threshold), _, _, above(Threshold)).
opposite(above(Threshold), _, _, at_most(Threshold)).
opposite(one_of(Values), Model, Position, one_of(Others)) :-
    findall(Value, model(Model, value(Position, Value)), Declared),
    subtract(Declared, Values, Others).

%   Fails if nothing in the box passes the test.

narrow(Position-Test, Box0, [Position-Domain|Rest]) :-
    (   selectchk(Position-Domain0, Box0, Rest)
    ->  true
    ;   Rest = Box0,
        widest(Test, Domain0)
    ),
    within(Domain0, Test, Domain).

widest(at_most(_), between(none, none)).
widest(above(_), between(none, none)).
widest(one_of(Values), values(Values)).

within(fixed(Value), Test, fixed(Value)) :-
    passes(Test, Value).
within(values(Values0), Test, values(Values)) :-
    include(passes(Test), Values0, Values),
    Values \== [].
within(between(Low0, High0), Test, between(Low, High)) :-
    (   Test = above(Threshold)
    ->  tighter(max, Low0, Threshold, Low),
        High = High0
    ;   Test = at_most(Threshold),
        tighter(min, High0, Threshold, High),
        Low = Low0
    ),
    \+ ( number(Low), number(High), Low >= High ).

tighter(Choice, Bound0, Threshold, Bound) :-
    (   Bound0 == none
    ->  Bound = Threshold
    ;   Expression =.. [Choice, Bound0, Threshold],
        Bound is Expression
    ).

box_test(Model, Box, Named) :-
    member(Position-Domain, Box),
    domain_test(Domain, Test),
    named_test(Model, Position, Test, Named).

domain_test(fixed(Value), one_of([Value])).
domain_test(values(Values), one_of(Values)).
domain_test(between(Low, _), above(Low)) :-
    number(Low).
domain_test(between(_, High), at_most(High)) :-
    number(High).
