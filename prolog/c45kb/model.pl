:- module(c45kb_model, [model/2, default_model/1, must_be_model/1, branch_test/5, rule_test/4]).

/** <module> The statistics of an exported model, found by its name
*/

:- use_module(library(error), [existence_error/2, must_be/2]).

%!  model(+Model, +Goal) is nondet.
%
%   Calls one of the model's own predicates: node(...) stands for classify_node(...).

model(Model, Goal) :-
    Goal =.. [Part|Arguments],
    atomic_list_concat([Model, Part], '_', Name),
    Call =.. [Name|Arguments],
    call(user:Call).

loaded(Model) :-
    current_predicate(user:Name/1),
    atom_concat(Model, '_checksum', Name),
    atom_concat(Model, '_node', Nodes),
    current_predicate(user:Nodes/4).

%!  default_model(-Model) is det.

default_model(Model) :-
    (   findall(Name, loaded(Name), [Only])
    ->  Model = Only
    ;   Model = classify
    ).

%!  must_be_model(+Model) is det.

must_be_model(Model) :-
    must_be(atom, Model),
    (   loaded(Model)
    ->  true
    ;   existence_error(c45kb_model, Model)
    ).

%!  branch_test(+Model, +Node, -Position, -Test, ?Child) is nondet.
%
%   Test leads from a node of a tree to Child. It is at_most(T), above(T) or one_of(Values).

branch_test(Model, Node, Position, Test, Child) :-
    model(Model, threshold(Node, Position, Threshold, Low, High)),
    (   Test-Child = at_most(Threshold)-Low
    ;   Test-Child = above(Threshold)-High
    ).
branch_test(Model, Node, Position, one_of(Values), Child) :-
    model(Model, split(Node, Position, _, First, Last)),
    between(First, Last, Child),
    findall(Value, model(Model, branch(Node, Value, Child)), Values).

%!  rule_test(+Model, +Rule, -Position, -Test) is nondet.
%
%   Test is a condition of a rule in a list.

rule_test(Model, Rule, Position, Test) :-
    model(Model, condition(Rule, Position, Relation, Bound)),
    (   Relation == one_of
    ->  findall(Value, model(Model, group(Bound, Value)), Values),
        Test = one_of(Values)
    ;   Test =.. [Relation, Bound]
    ).

:- multifile prolog:error_message//1.

prolog:error_message(existence_error(c45kb_model, Model)) -->
    [ 'No model named ~q is loaded. Consult a .pl file that c45kb exported without --plain'-[Model] ].
