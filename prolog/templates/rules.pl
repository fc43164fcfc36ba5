classify_decide(Known, Class) :-
    classify_first(Known, Class, _).

classify_weights(Known, Counts) :-
    classify_first(Known, _, Counts).

% The first rule whose conditions all hold. A condition on a missing value fails.
classify_first(Known, Class, Counts) :-
    classify_node(Rule, Class, _, Counts),
    \+ (   classify_condition(Rule, Position, Relation, Bound),
           \+ (   classify_lookup(Known, Position, Value),
                  classify_holds(Relation, Value, Bound)
              )
       ),
    !.

classify_holds(at_most, Value, Threshold) :-
    Value =< Threshold.
classify_holds(above, Value, Threshold) :-
    Value > Threshold.
classify_holds(one_of, Value, Group) :-
    classify_group(Group, Value).
